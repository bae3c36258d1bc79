import os
import signal
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import eyas

STRAIGHT = np.zeros(5, np.float32)


def column(shards: Iterable[Path], name: str) -> Any:
    return np.concatenate([np.load(path)[name] for path in sorted(shards)])


def test_a_slow_experts_labels_are_of_the_observations_beside_them(tmp_path: Path) -> None:
    moments: list[eyas.Moment] = []

    def expert(moment: eyas.Moment) -> Any:
        assert threading.current_thread() is threading.main_thread()
        time.sleep(0.1 if moment.step == 3 else 0)
        moments.append(moment)
        return moment.observation["state"][:5] / 10

    shards = eyas.collect("quadrotor", tmp_path, expert=expert, samples=60)
    assert np.array_equal(column(shards, "action"), column(shards, "state")[:, :5] / 10)
    assert np.array_equal(column(shards, "view"), [m.observation["view"] for m in moments[:60]])
    assert np.array_equal(column(shards, "step"), [moment.step for moment in moments[:60]])
    assert moments[4].state["t"] - moments[3].state["t"] == pytest.approx(1 / 15)


def test_a_function_does_exactly_what_the_same_policy_does(run: eyas.Run, tmp_path: Path) -> None:
    policy = run.policy

    def pilot(moment: eyas.Moment) -> Any:
        return policy(moment.observation)

    assert eyas.evaluate(pilot, "quadrotor", episodes=3) == eyas.evaluate(policy, episodes=3)
    native = eyas.collect("quadrotor", tmp_path / "a", learner=policy, samples=200)
    called = eyas.collect("quadrotor", tmp_path / "b", learner=pilot, samples=200)
    assert 0 < column(native, "expert_flew").mean() < 0.6
    assert native[0].read_bytes() == called[0].read_bytes()


@pytest.mark.parametrize("method", ["hg-dagger", "eil"])
def test_a_gate_says_who_flies_and_the_method_what_is_kept(method: str, tmp_path: Path) -> None:
    def gate(moment: eyas.GateMoment) -> bool:
        assert np.array_equal(moment.learner_action, STRAIGHT)
        assert moment.expert_action.shape == (5,) and 0 <= moment.margin <= 1
        return moment.step % 10 >= 7

    shards = eyas.collect(
        "quadrotor",
        tmp_path,
        learner=lambda _: STRAIGHT,
        gate=gate,
        samples=30,
        options={"imitation.method": method},
    )
    flew = column(shards, "expert_flew") == 1
    assert np.array_equal(flew, column(shards, "step") % 10 >= 7)
    assert flew.sum() == 30
    assert flew.all() == (method == "hg-dagger")


@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt()])
def test_an_exception_reaches_the_caller_and_every_label_is_kept(
    error: BaseException, tmp_path: Path
) -> None:
    calls = iter(range(25))

    def expert(_: eyas.Moment) -> Any:
        if (call := next(calls, None)) is None:
            raise error
        return [0, 0, 0, 0, call / 100]

    with pytest.raises(type(error)) as caught:
        eyas.collect("quadrotor", tmp_path, expert=expert, samples=1000)
    assert caught.value is error
    kept = list((tmp_path / "data").iterdir())
    assert np.allclose(column(kept, "action")[:, 4], np.arange(25) / 100)

    more = eyas.collect("quadrotor", tmp_path, expert=lambda _: STRAIGHT, samples=10)
    assert not set(column(more, "episode")) & set(column(kept, "episode"))
    options = {"network.scored": False, "imitation.validation_samples": 100}
    trained = eyas.train("quadrotor-smoke", tmp_path / "run", data=tmp_path, options=options)
    assert trained.metrics["samples"] == 35


def test_a_gate_that_raises_leaves_only_the_steps_that_were_flown(tmp_path: Path) -> None:
    with pytest.raises(IndexError):
        eyas.collect("quadrotor", tmp_path, learner="blind", gate=lambda m: [True, False][m.step])
    assert column((tmp_path / "data").iterdir(), "expert_flew").tolist() == [1, 0]


def test_ctrl_c_ends_work_that_calls_no_python(tmp_path: Path) -> None:
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        eyas.evaluate("quadrotor:lattice", episodes=2000, out=tmp_path)
    assert not (tmp_path / "metrics.json").exists()


def test_refusals_name_their_cause(run: eyas.Run, tmp_path: Path) -> None:
    with pytest.raises(eyas.InputError, match="must have"):
        eyas.evaluate(lambda _: [0.0], "quadrotor")
    with pytest.raises(eyas.InputError, match="needs a `recipe`"):
        eyas.evaluate(lambda _: STRAIGHT)
    with pytest.raises(eyas.InputError, match="needs a `learner`"):
        eyas.collect("quadrotor", tmp_path, gate=lambda _: True)
    with pytest.raises(eyas.InputError, match="unknown pilot 'latice'"):
        eyas.collect("quadrotor", tmp_path, expert="latice")
    with pytest.raises(eyas.InputError, match="onboard.view_width was 32 in training"):
        eyas.collect("quadrotor", tmp_path, learner=run, options={"onboard.view_width": 40})
    with pytest.raises(eyas.InputError, match="is a run"):
        eyas.collect("quadrotor", run)
