import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import eyas


def test_a_run_is_the_programs_and_can_be_resumed(run: eyas.Run) -> None:
    assert run.metrics == json.loads((run.path / "metrics.json").read_text())
    assert run.metrics["samples"] == 2000
    assert eyas.evaluate(run)["successes"] == run.metrics["cells"][0]["policy"]["successes"]
    assert eyas.resume(run) == run


def test_a_policy_takes_a_shard_or_one_observation(run: eyas.Run) -> None:
    policy = pickle.loads(pickle.dumps(run.policy))
    shard = np.load(run.path / "data" / "round01-00000.npz")
    actions, scores = policy.run(shard), policy.run(shard, "scores")
    best = policy.run(shard, "candidates")[np.arange(len(scores)), scores.argmax(axis=1)]
    assert np.array_equal(actions, best)
    one = {"view": shard["view"][9], "state": shard["state"][9].tolist()}
    assert np.allclose(policy(one), actions[9], atol=1e-5)
    assert policy.options["robot"] == ["quadrotor"]
    with pytest.raises(eyas.InputError, match=r"'view' as uint8\[1, 24, 32\]"):
        policy(one | {"view": shard["view"][9] / 255})


def test_identify_beats_the_constant_model(checkout: Path, tmp_path: Path) -> None:
    options = {"folds": 2, "gp.kernel_points": 40}
    fit = eyas.identify(checkout / "examples/blimp/identify.yaml", tmp_path, options=options)
    errors = {name: m["position_rmse_m"]["2"] for name, m in fit.metrics["models"].items()}
    assert errors["physics"] < errors["constant"] / 2


def test_the_programs_refusal_is_an_input_error(run: eyas.Run, tmp_path: Path) -> None:
    with pytest.raises(eyas.InputError, match="never overwritten"):
        eyas.run("quadrotor-smoke", run)
    with pytest.raises(eyas.InputError, match="^training.device is cuda, but there is no GPU"):
        eyas.run("quadrotor-smoke", tmp_path, options={"training.device": "cuda"})
