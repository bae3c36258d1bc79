"""Records a tiny example of each stored format, for tests/cli/formats_test.cpp.

    python tests/data/record_formats.py build/eyas tests/data/format-N

Run it once, when a format gets a new version. What is recorded is never recorded again.
"""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import numpy as np

RECIPES = {
    "quadrotor": """
base: quadrotor-smoke
onboard: {view_width: 8, view_height: 8}
network: {channels: [2], kernels: [4], strides: [4], state_layers: [4], planning_layers: [4]}
imitation: {samples_per_round: 16, validation_samples: 4, validation_episodes: 30}
training: {batch_size: 4}
evaluation: {episodes: 1}
report: {worlds: []}
""",
    "blimp": """
base: blimp-smoke
logging: {rounds: 0, excitation_s: 20}
controller: {kind: network, layers: [4]}
rl:
  steps: 2000
  validations: 10
  validation_episodes: 1
  critic_layers: [4]
  ppo: {environments: 2, horizon: 16, batch_size: 16, epochs: 1}
  sac: {environments: 8, batch_size: 4, warm_up_steps: 0, capacity: 32}
  search: {scenarios: 1, population: 4}
evaluation: {episodes: 1}
""",
    "duckiebot": """
base: duckiebot-smoke
network: {channels: [2, 2, 2], layers: [4]}
imitation: {samples_per_round: 300, validation_samples: 10, validation_episodes: 1}
report: {poses: 1}
""",
    "study": "recipe: blimp.yaml\nseeds: [0]\nvariants: {only: {}}",
}


def eyas(line: str) -> str:
    return subprocess.check_output([EYAS, *line.split(), "--threads", "1"], text=True)


def has_finished_a_round(run: Path) -> bool:
    checkpoint = run / "checkpoints/latest.npz"
    return checkpoint.exists() and np.load(checkpoint)["position"][0] > 0


def interrupt(line: str, out: Path, run: str = ".") -> None:
    """Kills a command once its `run` has a checkpoint from the middle of its learning."""
    process = subprocess.Popen([EYAS, *line.split(), "--threads", "1", "--out", out])
    while not (out / run / "recipe.yaml").exists():
        time.sleep(0.01)
    while not has_finished_a_round(out / run):
        process.send_signal(signal.SIGCONT)
        time.sleep(0.03)
        process.send_signal(signal.SIGSTOP)
        time.sleep(6)  # Checkpoints go by the clock.
    process.kill()
    process.wait()
    assert not list(out.rglob("*.part*")) + list(out.rglob("policy.onnx")), "late: try again"


def record_runs(out: Path) -> None:
    interrupt("run quadrotor.yaml", out / "runs/imitation")
    for method in ("ppo", "sac"):
        interrupt(f"run blimp.yaml --set method={method}", out / "runs" / method)
    interrupt("study study.yaml", out / "runs/study", "cells/only-seed0")


def png(pixels: np.ndarray) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBxxx", pixels.shape[1], pixels.shape[0], 8, 2)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def record_inputs(out: Path) -> None:
    for folder in ("depth", "labels"):
        (out / folder).mkdir()
    depth_m = np.full((12, 16), 9, "f4")
    depth_m[:, 5:9] = 3
    np.save(out / "depth/post.npy", depth_m)
    (out / "depth/camera.yaml").write_text(
        "width: 16\nheight: 12\nK: [8, 0, 7.5, 0, 8, 5.5, 0, 0, 1]\n"
    )
    road = np.full((24, 32, 3), 40, "u1")
    for y in range(8, 24):
        road[y, 18 - y * 3 // 4], road[y, 12 + y * 3 // 4] = (230, 200, 40), 240
    (out / "labels/road.png").write_bytes(png(road))
    (out / "labels/labels.csv").write_text("image,d_m,phi_rad\nroad.png,0.0100,-0.0500\n")


def record_results(out: Path) -> None:
    (out / "policies").mkdir()
    for robot in ("quadrotor", "blimp", "duckiebot"):
        eyas(f"run {robot}.yaml --out {robot}")
        shutil.copy(f"{robot}/policy.onnx", out / "policies" / f"{robot}.onnx")
    eyas("train blimp.yaml --set logging.rounds=1 --out logged")
    eyas("identify logged/logs/identify.yaml --set gp.inducing_points=8 --out model")
    shutil.copytree("model", out / "model", ignore=shutil.ignore_patterns("report.html", "gp"))


def record_answers(out: Path) -> None:
    """Commands, each with a place in what it prints and the number that stands there."""
    os.chdir(out)
    questions = {
        "predict policies/quadrotor.onnx depth": ["/rows/12/x", "/rows/12/y", "/rows/12/z"],
        "evaluate policies/duckiebot.onnx --images labels/labels.csv": [
            "/d_bias_m",
            "/phi_bias_deg",
        ],
        "evaluate policies/blimp.onnx": ["/cost"],
        "evaluate blimp:pid --episodes 2 --set model=model": ["/cost"],
    }
    answers: dict[str, dict[str, float]] = {}
    for line, places in questions.items():
        printed = json.loads(eyas(f"{line} --json"))
        for place in places:
            value = printed
            for key in place.split("/")[1:]:
                value = value[int(key) if key.isdigit() else key]
            answers.setdefault(line, {})[place] = value
    Path("answers.json").write_text(json.dumps(answers, indent=2) + "\n")


if __name__ == "__main__":
    EYAS, folder = (Path(word).resolve() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name, text in RECIPES.items():
            Path(f"{name}.yaml").write_text(text)
        for record in (record_runs, record_inputs, record_results, record_answers):
            record(folder)
