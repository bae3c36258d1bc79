"""A planner in another process as the expert."""

import json
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest
from support import eyas, refusal, run, settings


def planner(*arguments: object) -> str:
    return shlex.join(
        map(str, [sys.executable, Path(__file__).with_name("planner.py"), *arguments])
    )


def recipe(world: Path, *arguments: object, command: str = "") -> Path:
    quoted = json.dumps(command or planner(*arguments), ensure_ascii=False)
    path = world.with_name("recipe.yaml")
    path.write_text(
        f"base: quadrotor-ego\nworld: {world}\nplanner: {{command: {quoted}, warm_up_s: 0.2}}\n"
        "imitation: {samples_per_round: 80}\nevaluation: {episodes: 1}\n"
    )
    return path


def test_its_trajectories_become_labels_and_stray_ones_are_counted(pillar: Path) -> None:
    out = pillar.with_name("run")
    metrics = eyas("collect", recipe(pillar, "wander"), "--trust", "--out", out)
    shard = np.load(next(out.glob("data/*.npz")))
    assert len(shard["action"]) == 80
    assert 15 < metrics["dropped_labels"] == shard["dropped"][0] < 120
    # The last control point, to the left and up, is where straight flight would have it.
    assert np.median(np.abs(shard["action"][:, -2:])) < 0.05


@pytest.mark.parametrize(
    "mode, report", [("die", "died"), ("hang", "hung"), ("freeze", "fell silent")]
)
def test_one_that_fails_is_reported_and_restarted(pillar: Path, mode: str, report: str) -> None:
    pillar.write_text("start: [0, 0, 1.5]\ngoal: [30, 0, 1.5]\n")
    pilot = f"{recipe(pillar, mode, pillar.with_name('marker'))}:ros"
    result = run("eyas", "evaluate", pilot, "--trust", "--json", *settings(planner__timeout_s=6))
    assert f"the planner {report}" in result.stderr and "restarted" in result.stderr
    assert ("out of cheese" in result.stderr) == (mode == "die")
    assert json.loads(result.stdout)["successes"] == 1


def test_one_that_never_starts_ends_the_run_with_its_own_words(pillar: Path) -> None:
    broken = recipe(pillar, command="echo no such package; exit 1")
    result = run("eyas", "collect", broken, "--trust", "--out", pillar.with_name("run"))
    assert result.returncode == 1 and "no such package" in result.stderr


def test_the_labels_from_before_it_failed_for_good_are_kept(pillar: Path) -> None:
    pillar.write_text("start: [0, 0, 1.5]\ngoal: [30, 0, 1.5]\n")
    marker, mended, out = map(pillar.with_name, ("marker", "mended", "run"))
    dying = planner("die", marker)
    failing = recipe(pillar, command=f"test -e {marker} -a ! -e {mended} && exit 1; {dying}")
    assert run("eyas", "collect", failing, "--trust", "--out", out).returncode == 1
    early = np.load(next(out.glob("data/*.unfinished")))["action"]
    mended.touch()
    eyas("resume", out, "--trust")
    (shard,) = out.glob("data/*")
    actions = np.load(shard)["action"]
    assert 0 < len(early) < len(actions) == 80
    assert np.array_equal(actions[: len(early)], early)


def test_a_recipes_command_runs_only_when_it_is_trusted(pillar: Path) -> None:
    marker = pillar.with_name("marker")
    untrusted = recipe(pillar, command=f"touch {marker}")
    assert "--trust" in refusal("eyas", "collect", untrusted, "--out", pillar.with_name("run"))
    assert not marker.exists()
