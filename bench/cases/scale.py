# peers: conda:python=3.12 conda:numpy conda:gymnasium conda:pillow
"""The quadrotor's verbs and Python calls on small and large inputs, on one thread."""

import functools
import json
import math
import os
import sys
import tempfile
from pathlib import Path

import growth
import numpy as np
from growth import Command, eyas
from PIL import Image

OBSTACLES = (30, 3000, 30_000)
WIDTHS = (32, 320, 640)
PIXELS = [width * width * 3 // 4 for width in WIDTHS]


def python(code: str) -> Command:
    return sys.executable, "-c", f"import eyas, numpy; eyas.set_threads(1)\n{code}"


def write_scene(folder: Path, count: int) -> Path:
    """Trunks and boxes at 0.04 to the square metre, around a route of 20 m."""
    random = np.random.default_rng(count)
    half_m = math.sqrt(count / 0.04) / 2
    places = random.uniform(-half_m, half_m, (2 * count, 2)).round(2)
    places = places[np.hypot(np.abs(places[:, 0]) - 10, places[:, 1]) > 2.5][:count]
    lines = ["start: [-10, 0, 1.5]", "goal: [10, 0, 1.5]"]
    lines += [f"bounds: {{min: [{-half_m}, {-half_m}, 0], max: [{half_m}, {half_m}, 4]}}", "boxes:"]
    lines += [f"  - {{center: [{x}, {y}, 1], size: [1, 1, 3]}}" for x, y in places[::2]]
    lines += ["cylinders:"]
    lines += [f"  - {{center: [{x}, {y}, 4], radius: 0.3, height: 8}}" for x, y in places[1::2]]
    path = folder / f"scene{count}.yaml"
    path.write_text("\n".join(lines))
    return path


def write_frames(folder: Path, width: int, count: int) -> Path:
    """A sloping wall with noise, in millimetres."""
    height = width * 3 // 4
    frames = folder / f"frames{width}x{count}"
    frames.mkdir()
    noise = np.random.default_rng(width).normal(0, 20, (height, width))
    Image.fromarray((np.linspace(2000, 6000, width) + noise).astype(np.uint16)).save(
        frames / "0.png"
    )
    for i in range(1, count):
        os.link(frames / "0.png", frames / f"{i}.png")
    matrix = [width / 2, 0, 0, 0, width / 2, 0, width / 2, height / 2, 1]
    camera = {"width": width, "height": height, "intrinsic_matrix": matrix}
    (frames / "camera.json").write_text(json.dumps(camera))
    return frames


def main(folder: Path) -> None:
    time_job = functools.partial(growth.time_job, folder)

    def width_of(pixels: int) -> int:
        return WIDTHS[PIXELS.index(pixels)]

    def camera(pixels: int) -> list[str]:
        width = width_of(pixels)
        return [f"--set=camera.width={width}", f"--set=camera.height={width * 3 // 4}"]

    scenes = {count: write_scene(folder, count) for count in OBSTACLES}
    time_job(
        "run quadrotor-smoke, by obstacles",
        OBSTACLES,
        lambda n: eyas("run", "quadrotor-smoke", "--world", scenes[n], "--out", f"run{n}"),
    )
    policy = folder / "run30" / "policy.onnx"
    time_job("report, by obstacles", OBSTACLES, lambda n: eyas("report", f"run{n}"))
    time_job(
        "evaluate 100 episodes, by obstacles",
        OBSTACLES,
        lambda n: eyas("evaluate", policy, "--world", scenes[n], "--episodes", 100),
    )
    time_job(
        "export, by obstacles",
        OBSTACLES,
        lambda n: eyas("export", "quadrotor", "--world", scenes[n], "--out", f"mesh{n}"),
    )
    time_job(
        "evaluate 10 episodes, by pixels",
        PIXELS,
        lambda n: eyas("evaluate", policy, "--world", "forest", "--episodes", 10, *camera(n)),
    )
    time_job(
        "predict on 200 frames, by pixels",
        PIXELS,
        lambda n: eyas("predict", policy, write_frames(folder, width_of(n), 200)),
    )
    time_job(
        "predict at 32 x 24, by frames",
        (1, 2000, 20_000),
        lambda n: eyas("predict", policy, write_frames(folder, 32, n)),
    )
    time_job(
        "collect, by labels",
        (1000, 10_000, 100_000),
        lambda n: eyas(
            "collect", "quadrotor", f"--set=imitation.samples_per_round={n}", f"--out={n}"
        ),
    )
    one_pass = ["--set=training.final_epochs=1", "--set=imitation.validation_episodes=1"]
    time_job(
        "train for one pass, by labels",
        (100_000, 400_000, 4_000_000),
        lambda n: eyas("train", "quadrotor", *one_pass, "--data", *["100000"] * (n // 100_000)),
    )
    time_job(
        "Python: 100 steps with the expert's actions, by environments",
        (1, 50, 500),
        lambda n: python(
            f"envs = eyas.VectorEnv('quadrotor', {n}); envs.reset(seed=0)\n"
            "for _ in range(100): envs.step(envs.expert_actions())"
        ),
    )
    time_job(
        "Python: Policy.run, by rows",
        (1, 10_000, 100_000),
        lambda n: python(
            f"policy = eyas.Policy('{policy}')\n"
            f"policy.run({{k: numpy.ones([{n}, *s], t) for k, (t, s) in policy.inputs.items()}})"
        ),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
