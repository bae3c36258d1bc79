"""Builds examples/boat outside the tree, against an installed Eyas, and has it do every job."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder, source = tmp_path_factory.mktemp("boat"), Path(os.environ["EYAS_SOURCE"])
    shutil.copytree(source / "examples/boat", folder, dirs_exist_ok=True)
    for arguments in (
        ["--install", os.environ["EYAS_BUILD"], "--component", "library", "--prefix", "eyas"],
        ["-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", f"-Deyas_ROOT={folder}/eyas"],
        ["--build", "build"],
    ):
        subprocess.run(["cmake", *arguments], cwd=folder, check=True)
    return folder


def boat(folder: Path, line: str) -> Any:
    command = [folder / "build/boat", *line.split(), "--json"]
    return json.loads(subprocess.check_output(command, cwd=folder))


def test_is_identified_and_learns_on_its_model(folder: Path) -> None:
    boat(folder, "evaluate boat:helmsman --set current_mps=0 --episodes 6 --out logs")
    wrong_guess = "--set parameters.thrust_mps2=[2,1] --set parameters.yaw_drag_per_s=[0.5,1]"
    fit = boat(folder, f"identify identify.yaml --out model {wrong_guess}")
    assert fit["parameters"]["thrust_mps2"]["value"] == pytest.approx(0.8, rel=0.03)
    assert fit["parameters"]["yaw_drag_per_s"]["value"] == pytest.approx(1.5, rel=0.03)

    (cell,) = boat(folder, "run boat.yaml --set model=model --out taught")["cells"]
    assert cell["policy"]["success_rate"] > 0.9 > 0.2 > cell["baseline"]["success_rate"]
    assert "<h2>Tracks</h2>" in (folder / "taught/report.html").read_text()
    assert boat(folder, "evaluate taught/policy.onnx")["success_rate"] > 0.9


def test_learns_from_rewards(folder: Path) -> None:
    (cell,) = boat(folder, "run boat.yaml --set method=ppo --out rewarded")["cells"]
    assert cell["policy"]["success_rate"] > 0.9
