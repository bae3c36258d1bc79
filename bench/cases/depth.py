# peers: conda:python=3.12 conda:pybullet open3d-cpu
"""Depth frames a second on one core: 64 x 48 pixels in `forest`, against Open3D and PyBullet."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import open3d as o3d
import pybullet

WIDTH, HEIGHT, FOCAL, RANGE_M = 64, 48, 32.0, 12.0
Scene = dict[str, np.ndarray]
Render = Callable[[], np.ndarray]


def pixel_rays(views: np.ndarray) -> np.ndarray:
    """Origin and direction of each pixel's ray, scaled to one metre of depth."""
    x, y = np.meshgrid(np.arange(WIDTH) - (WIDTH - 1) / 2, np.arange(HEIGHT) - (HEIGHT - 1) / 2)
    optical = np.stack([x / FOCAL, y / FOCAL, np.ones_like(x)], axis=-1)
    directions = np.einsum("nij,hwj->nhwi", views[:, :3, :3], optical)
    origins = np.broadcast_to(views[:, None, None, :3, 3], directions.shape)
    return np.concatenate([origins, directions], axis=-1).astype(np.float32)


def forest_mesh(scene: Scene) -> o3d.geometry.TriangleMesh:
    mesh = o3d.geometry.TriangleMesh.create_box(100, 70, 1).translate([-30, -35, -1])
    for pose in scene["trunks"]:
        trunk = o3d.geometry.TriangleMesh.create_cylinder(*scene["trunk_size"], resolution=16)
        mesh += trunk.transform(pose)
    return mesh


def open3d_renderer(scene: Scene) -> Render:
    """Casts all frames in one call, with the rays made beforehand, which is its fastest way."""
    caster = o3d.t.geometry.RaycastingScene(nthreads=1)
    caster.add_triangles(o3d.t.geometry.TriangleMesh.from_legacy(forest_mesh(scene)))
    rays = o3d.core.Tensor(pixel_rays(scene["views"]))
    return lambda: caster.cast_rays(rays, nthreads=1)["t_hit"].numpy()


def pybullet_renderer(scene: Scene) -> Render:
    near_m = 0.1
    pybullet.connect(pybullet.DIRECT)
    mesh = forest_mesh(scene)
    shape = pybullet.createVisualShape(
        pybullet.GEOM_MESH,
        vertices=np.asarray(mesh.vertices).tolist(),
        indices=np.asarray(mesh.triangles).ravel().tolist(),
    )
    pybullet.createMultiBody(baseVisualShapeIndex=shape)
    fov_deg = np.degrees(2 * np.arctan(HEIGHT / 2 / FOCAL))
    lens = list(pybullet.computeProjectionMatrixFOV(fov_deg, WIDTH / HEIGHT, near_m, RANGE_M))
    lens[8], lens[9] = 1 / WIDTH, 1 / HEIGHT  # It samples the corners of pixels.
    cameras = [
        pybullet.computeViewMatrix(view[:3, 3], view[:3, 3] + view[:3, 2], -view[:3, 1])
        for view in scene["views"]
    ]

    def render() -> np.ndarray:
        flags = pybullet.ER_NO_SEGMENTATION_MASK
        frames = [pybullet.getCameraImage(WIDTH, HEIGHT, c, lens, flags=flags)[3] for c in cameras]
        buffer = np.reshape(frames, (-1, HEIGHT, WIDTH))
        return RANGE_M * near_m / (RANGE_M - (RANGE_M - near_m) * buffer)

    return render


def frames_per_second(name: str, render: Render, expected: np.ndarray) -> float:
    start = time.perf_counter()
    depth = render()
    elapsed_s = time.perf_counter() - start
    agreeing = np.mean(np.abs(np.minimum(depth, RANGE_M) - np.minimum(expected, RANGE_M)) < 0.05)
    if agreeing < 0.98:
        raise SystemExit(f"{name} agrees with Eyas on only {agreeing:.1%} of pixels")
    return len(depth) / elapsed_s


def main(build: Path) -> None:
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # PyBullet chatters on standard output.
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "scene.npz"

        def time_ours() -> float:
            return float(subprocess.check_output([build / "bench_depth", saved]))

        time_ours()
        scene = dict(np.load(saved))
        peers = {"Open3D": open3d_renderer(scene), "PyBullet": pybullet_renderer(scene)}
        turns = [
            {"Eyas": time_ours()}
            | {name: frames_per_second(name, peer, scene["depth"]) for name, peer in peers.items()}
            for _ in range(5)
        ]
    rates = {name: round(statistics.median(turn[name] for turn in turns)) for name in turns[0]}
    for name in peers:
        result = {"name": "depth frames", "ours": rates["Eyas"], "peer": rates[name]}
        ratio = round(rates["Eyas"] / rates[name], 2)
        print(json.dumps(result | {"peer_name": name, "unit": "1/s", "ratio": ratio}), file=results)
    results.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
