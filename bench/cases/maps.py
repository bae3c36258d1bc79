# peers: open3d-cpu
"""Times reading and voxelising a large cloud and a large mesh, against Open3D."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # Eyas reads a map on one thread.

import numpy as np  # noqa: E402
import open3d as o3d  # noqa: E402

VOXEL_M = 0.1
ROUNDS = 2


def write_cloud(path: Path) -> None:
    """Ten million points on 60 x 60 m of rolling ground."""
    x, y = np.random.default_rng(0).uniform(0, 60, (2, 10_000_000))
    points = np.column_stack([x, y, 3 + np.sin(x / 3) + np.cos(y / 2)])
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points))
    o3d.io.write_point_cloud(str(path), cloud)


def write_mesh(path: Path) -> None:
    """A torus 40 m across, of a million triangles."""
    mesh = o3d.geometry.TriangleMesh.create_torus(15, 5, 1000, 500).translate([0.03, 0.04, 0.05])
    o3d.io.write_triangle_mesh(str(path), mesh)


def aligned_bounds(geometry: o3d.geometry.Geometry3D) -> tuple[np.ndarray, np.ndarray]:
    low, high = geometry.get_min_bound() / VOXEL_M, geometry.get_max_bound() / VOXEL_M
    return np.floor(low) * VOXEL_M, np.ceil(high) * VOXEL_M


def voxelise_cloud(path: Path) -> o3d.geometry.VoxelGrid:
    cloud = o3d.io.read_point_cloud(str(path))
    create = o3d.geometry.VoxelGrid.create_from_point_cloud_within_bounds
    return create(cloud, VOXEL_M, *aligned_bounds(cloud))


def voxelise_mesh(path: Path) -> o3d.geometry.VoxelGrid:
    mesh = o3d.io.read_triangle_mesh(str(path))
    create = o3d.geometry.VoxelGrid.create_from_triangle_mesh_within_bounds
    return create(mesh, VOXEL_M, *aligned_bounds(mesh))


def race(path: Path, peer: Callable[[Path], o3d.geometry.VoxelGrid]) -> None:
    command = [str(Path(sys.argv[1]) / "bench_maps"), str(path), str(VOXEL_M)]
    our_s = peer_s = np.inf
    for _ in range(ROUNDS):
        seconds, count = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
        our_s = min(our_s, float(seconds))
        start = time.perf_counter()
        grid = peer(path)
        peer_s = min(peer_s, time.perf_counter() - start)
    # Eyas leaves out voxels that a face only grazes.
    np.testing.assert_allclose(int(count), len(grid.get_voxels()), rtol=0.01)
    line = {"name": f"maps/{path.name}", "ours": round(our_s, 3), "peer": round(peer_s, 3)}
    line |= {"peer_name": "Open3D", "unit": "s", "ratio": round(peer_s / our_s, 1)}
    print(json.dumps(line), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, write, peer in [
            ("cloud.pcd", write_cloud, voxelise_cloud),
            ("mesh.ply", write_mesh, voxelise_mesh),
            ("mesh.obj", write_mesh, voxelise_mesh),
        ]:
            write(Path(folder) / name)
            race(Path(folder) / name, peer)
