import pickle
import threading
import time
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import eyas

STRAIGHT = np.zeros(5, np.float32)


def finish(env: eyas.Env, act: Any, seed: int | None = None) -> tuple[float, bool, dict[str, Any]]:
    """Plays an episode, and returns its return, whether it was truncated, and its last info."""
    observation, _ = env.reset(seed=seed)
    earned = 0.0
    while True:
        observation, reward, terminated, truncated, info = env.step(act(observation))
        earned += reward
        if terminated or truncated:
            assert terminated != truncated
            return earned, truncated, info


@pytest.mark.parametrize("robot", eyas.robots())
def test_passes_gymnasiums_checker_without_a_warning(robot: str) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(f"eyas/{robot}-v0").unwrapped)


@pytest.mark.parametrize("robot", eyas.robots())
def test_the_first_of_a_vector_is_the_single_environment(robot: str) -> None:
    vector, single = gymnasium.make_vec(f"eyas/{robot}-v0", 3), eyas.Env(robot)
    assert isinstance(vector, eyas.VectorEnv)
    vector.reset(seed=4)
    single.reset(seed=4)
    vector.action_space.seed(0)
    for _ in range(40):
        actions = vector.action_space.sample()
        observations, rewards, terminated, truncated, infos = vector.step(actions)
        observation, reward, *ended, info = single.step(actions[0])
        assert observations in vector.observation_space
        assert [rewards[0], terminated[0], truncated[0]] == [reward, *ended]
        if any(ended):
            assert data_equivalence(infos["final_obs"][0], observation)
            assert infos["final_info"]["outcome"][0] == info["outcome"]
            break
        assert data_equivalence({k: rows[0] for k, rows in observations.items()}, observation)


def test_a_vector_scores_as_evaluate_does_and_starts_anew_at_once() -> None:
    score = eyas.evaluate(lambda _: STRAIGHT, "quadrotor", episodes=12, seed=2)
    envs = eyas.VectorEnv("quadrotor", 12, purpose="evaluation")
    envs.reset(seed=2)
    outcomes: dict[int, str] = {}
    while len(outcomes) < 12:
        observations, _, terminated, truncated, infos = envs.step(np.tile(STRAIGHT, (12, 1)))
        for row in np.flatnonzero(terminated | truncated):
            outcomes.setdefault(row, infos["final_info"]["outcome"][row])
            assert not np.array_equal(infos["final_obs"][row]["state"], observations["state"][row])
    assert 0 < score["successes"] < 12
    for name, count in score["outcomes"].items():
        assert list(outcomes.values()).count(name) == count


def test_a_single_environment_goes_through_the_evaluated_episodes(run: eyas.Run) -> None:
    env, policy = eyas.Env("quadrotor", purpose="evaluation", traced=True), run.policy
    infos = [finish(env, policy, seed)[2] for seed in (7, *[None] * 15)]
    speeds = [info["mean_speed_mps"] for info in infos if info["is_success"]]
    score = eyas.evaluate(policy, episodes=16, seed=7)
    assert len(speeds) == score["successes"] > 0
    assert np.mean(speeds) == pytest.approx(score["mean_speed_mps"])
    assert env.trace()["x"][0] == 0 and env.trace()["x"][-1] > 2


def test_a_time_out_is_truncated_and_not_terminated(tmp_path: Path) -> None:
    scene = tmp_path / "open.yaml"
    scene.write_text(
        "start: [0, 0, 2]\ngoal: [6, 0, 2]\nbounds: {min: [-99, -99, -99], max: [99, 99, 99]}"
    )
    env = eyas.Env("quadrotor", options={"world": scene}, purpose="evaluation")
    _, truncated, info = finish(env, lambda _: STRAIGHT)
    assert (truncated, info["is_success"]) == (False, True)
    _, truncated, info = finish(env, lambda _: [-1, 0, 0, 0, 0])
    assert (truncated, info["outcome"]) == (True, "timeout")


def test_observations_outlive_the_next_step_and_the_environment() -> None:
    env = pickle.loads(pickle.dumps(eyas.Env("quadrotor", options={"onboard.view_width": 40})))
    first, _ = env.reset(seed=0)
    kept = {name: array.copy() for name, array in first.items()}
    env.step(STRAIGHT)
    del env
    assert first["view"].shape == (1, 24, 40)
    assert data_equivalence(first, kept)


def test_other_python_threads_run_during_a_step() -> None:
    envs = eyas.VectorEnv("quadrotor", 256, options={"camera": {"width": 256, "height": 192}})
    envs.reset(seed=0)
    stepping = threading.Thread(target=envs.step, args=(np.zeros((256, 5)),))
    stepping.start()
    wakings = 0
    while stepping.is_alive():
        time.sleep(0.001)
        wakings += 1
    assert wakings > 10


def test_refusals_name_their_cause() -> None:
    env = eyas.Env("quadrotor")
    with pytest.raises(ResetNeeded):
        env.step(STRAIGHT)
    env.reset(seed=0)
    with pytest.raises(eyas.InputError, match=r"shape \(4,\), but must have \(5,\)"):
        env.step(np.zeros(4))
    with pytest.raises(eyas.InputError, match="not finite"):
        env.step([0, 0, np.nan, 0, 0])
    with pytest.raises(eyas.InputError, match="traced=True"):
        env.trace()
    with pytest.raises(eyas.InputError, match="did you mean 'speed_mps'"):
        eyas.Env("quadrotor", options={"speed_mp": 2})
    with pytest.raises(eyas.InputError, match="num_envs"):
        eyas.VectorEnv("quadrotor", 0)


def test_the_experts_actions_fly_the_episodes_that_evaluate_scores() -> None:
    env = eyas.Env("quadrotor", purpose="evaluation", sensors=False)
    infos = [finish(env, lambda _: env.expert_action(), seed)[2] for seed in (3, None)]
    score = eyas.evaluate("quadrotor:lattice", episodes=2, seed=3)
    assert [info["outcome"] for info in infos] == ["success", "success"]
    assert np.mean([info["mean_speed_mps"] for info in infos]) == score["mean_speed_mps"]


def test_an_expert_that_looks_needs_sensors() -> None:
    envs = eyas.VectorEnv("quadrotor", options={"expert": "kinodynamic"}, sensors=False)
    envs.reset()
    with pytest.raises(eyas.InputError, match="needs sensors=True"):
        envs.expert_actions()
