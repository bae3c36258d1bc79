# peers: conda:python=3.9 duckietown-gym-daffy==6.1.34 pyglet==1.5.27 numpy==1.23.5 gym==0.22.0
"""Colour frames a second on one core against gym-duckietown, and the time from image to command.

gym-duckietown draws through EGL on Mesa's software renderer, which the system must have. Both draw
the same poses on the same map. Eyas is also timed with a fresh random look for every frame.
"""

import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyglet

MAP, TILE_M, ROWS = "small_loop", 0.585, 3
LIMIT_MS = 0.5


def make_simulator(width: int) -> Any:
    os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", LP_NUM_THREADS="0")
    pyglet.options["headless"] = True
    pyglet.options["debug_gl"] = False
    logging.disable(logging.WARNING)
    from gym_duckietown.simulator import Simulator

    return Simulator(MAP, domain_rand=False, camera_width=width, camera_height=width * 3 // 4)


def yellow_column(frames: np.ndarray) -> np.ndarray:
    """Where the near yellow tape is in each frame, as a share of its width, or NaN."""
    near = frames[:, frames.shape[1] // 2 :].astype(int)
    counts = (near[..., 0] - near[..., 2] > 80).sum(axis=1)
    totals = np.where(counts.any(axis=1), counts.sum(axis=1), np.nan)
    return np.asarray(counts @ np.linspace(0, 1, frames.shape[2]) / totals)


def time_peer(simulator: Any, poses: np.ndarray, expected: np.ndarray) -> float:
    frames = []
    start = time.perf_counter()
    for x, y, yaw in poses:
        simulator.cur_pos, simulator.cur_angle = np.array([x, 0, ROWS * TILE_M - y]), yaw
        frames.append(simulator.render_obs().copy())
    elapsed_s = time.perf_counter() - start
    ours = yellow_column(expected.reshape(-1, *frames[0].shape)[: len(poses)])
    apart = np.nanmedian(np.abs(yellow_column(np.array(frames)) - ours))
    print(f"the yellow tapes are {apart:.1%} of the width apart", file=sys.stderr)
    if not apart < 0.05:
        raise SystemExit("gym-duckietown does not draw the road that Eyas draws")
    return len(poses) / elapsed_s


def compare_frames(build: Path, width: int, folder: Path) -> list[dict[str, Any]]:
    simulator = make_simulator(width)
    town, saved = folder / "map.yaml", folder / "frames.npz"
    town.write_text(json.dumps({key: simulator.map_data[key] for key in ("tiles", "tile_size")}))
    command = [str(build / "bench_duckiebot"), "frames", str(town), str(width), str(saved)]
    turns = []
    for _ in range(5):
        plain, varied = map(float, subprocess.check_output(command).split())
        drawn = np.load(saved)
        poses = drawn["poses"].reshape(-1, 3)[:60]
        turns.append((plain, varied, time_peer(simulator, poses, drawn["frames"])))
    plain, varied, peer = np.median(turns, axis=0)
    name = f"colour frames, {width} x {width * 3 // 4}"
    return [
        {"name": name + look, "ours": round(ours), "peer": round(peer)}
        | {"peer_name": "gym-duckietown", "unit": "1/s", "ratio": round(ours / peer, 2)}
        for look, ours in (("", plain), (", ours randomised", varied))
    ]


def time_policy(build: Path, run: Path) -> dict[str, Any]:
    """The smoke recipe has the default network, and so the default's cost."""
    train = [str(build / "eyas"), "run", "duckiebot-smoke", "--out", str(run)]
    subprocess.run(train, check=True, capture_output=True)
    ours = float(subprocess.check_output([build / "bench_duckiebot", "pose", run / "policy.onnx"]))
    result = {"name": "image to command, 640 x 480", "ours": ours, "peer": LIMIT_MS}
    return result | {"peer_name": "limit", "unit": "ms", "ratio": round(LIMIT_MS / ours, 2)}


def main(build: Path) -> None:
    with os.fdopen(os.dup(1), "w") as results, tempfile.TemporaryDirectory() as folder:
        os.dup2(2, 1)  # gym-duckietown chatters on standard output.
        for width in (64, 160):
            for result in compare_frames(build, width, Path(folder)):
                print(json.dumps(result), file=results)
        print(json.dumps(time_policy(build, Path(folder) / "run")), file=results)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
