# peers: conda:python=3.12 conda:pytorch-cpu imitation
"""The processor's time until a policy passes 95% of `forest` at 5 m/s, on one thread.

The peer is the `imitation` package's DAgger, on Eyas' own environment and expert, with Eyas'
network up to the head. It is scored after each round, and stopped at 30 minutes. Eyas runs its
default recipe from nothing with twice the labels each time, and is charged for every try. Scoring
is not timed on either side, and is on the same worlds.
"""

import itertools
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
import numpy as np
import torch
from gymnasium import spaces
from imitation.algorithms import bc, dagger
from imitation.util import logger
from numpy.typing import NDArray
from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

BUILD = Path(sys.argv[1]).resolve()
# The peer's Gymnasium is too old for the package `eyas`, so this takes what lies under it.
sys.path.insert(0, str(BUILD / "python" / "eyas"))

import _native  # noqa: E402

ONE_THREAD = _native.ThreadLimit(1)
TARGET, EPISODES, SPEED_MPS = 0.95, 500, 5
LIMIT_S = 1800
SEED = 0
VIEW, STATE, ACTION = (1, 24, 32), 12, 5
PIXELS = int(np.prod(VIEW))
ENVIRONMENTS, ROUND_STEPS, BATCH, EPOCHS, LEARNING_RATE = 32, 20_000, 128, 2, 1e-3

LEAST_CHECKS = [
    "imitation.validation_samples=1",
    "imitation.validation_episodes=1",
    "evaluation.episodes=1",
    "report.worlds=[]",
    "report.speeds_mps=[]",
]

# DAgger takes only one array, so the state's bytes follow the view's.
OBSERVATIONS = spaces.Box(0, 255, (PIXELS + 4 * STATE,), np.uint8)
ACTIONS = spaces.Box(-1, 1, (ACTION,), np.float32)

Bytes = NDArray[np.uint8]


def pack(observation: dict[str, NDArray[Any]]) -> Bytes:
    view, state = observation["view"], observation["state"]
    return np.concatenate([view.reshape(*state.shape[:-1], -1), state.view(np.uint8)], axis=-1)


class Flights(VecEnv):
    def __init__(self, purpose: str, count: int, seed: int) -> None:
        recipe = _native.read_recipe("quadrotor", [f"speed_mps={SPEED_MPS}"])
        self.batch = _native.Batch(recipe, _native.Purpose[purpose], True, False, count)
        self.seeds = itertools.count(seed)
        super().__init__(count, OBSERVATIONS, ACTIONS)

    def reset(self) -> Bytes:
        self.batch.reset(next(self.seeds))
        return pack(self.batch.observations())

    def step_async(self, actions: NDArray[np.float32]) -> None:
        self.actions = np.ascontiguousarray(actions, np.float32)

    def step_wait(self) -> tuple[Bytes, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        rewards, self.statuses = self.batch.step(self.actions)
        ended = self.statuses != _native.Status.running.value
        infos = [
            {"terminal_observation": pack(self.batch.ending(row)[1])} if end else {}
            for row, end in enumerate(ended)
        ]
        return pack(self.batch.observations()), rewards, ended, infos

    def get_attr(self, *_: Any) -> list[None]:
        return [None] * self.num_envs

    close = set_attr = env_method = env_is_wrapped = get_attr


class Expert(BasePolicy):
    def __init__(self, flights: Flights) -> None:
        super().__init__(OBSERVATIONS, ACTIONS)
        self.flights = flights

    def predict(self, *_: Any, **__: Any) -> tuple[NDArray[np.float32], None]:
        return self.flights.batch.expert_actions(), None

    _predict = predict


class Features(BaseFeaturesExtractor):
    def __init__(self, space: spaces.Box) -> None:
        super().__init__(space, 32 * 3 * 4 + 32)
        self.see = nn.Sequential(
            nn.Conv2d(2, 16, 4, 4), nn.ReLU(), nn.Conv2d(16, 32, 2, 2), nn.ReLU(), nn.Flatten()
        )
        self.feel = nn.Sequential(
            *(part for size in (STATE, 32, 32) for part in (nn.Linear(size, 32), nn.ReLU()))
        )

    def forward(self, packed: torch.Tensor) -> torch.Tensor:
        view = packed[:, :PIXELS].view(-1, *VIEW) / 255
        state = packed[:, PIXELS:].to(torch.uint8).view(torch.float32)
        return torch.cat([self.see(torch.cat([view, view == 0], 1)), self.feel(state)], 1)


def score(act: Callable[[Bytes], NDArray[np.float32]]) -> float:
    """The share of successes in the episodes of `eyas evaluate`."""
    flights = Flights("evaluation", EPISODES, 0)
    observations = flights.reset()
    outcomes = np.full(EPISODES, _native.Status.running.value)
    while (running := outcomes == _native.Status.running.value).any():
        observations = flights.step(act(observations))[0]
        outcomes[running] = flights.statuses[running]
    return float(np.mean(outcomes == _native.Status.succeeded.value))


def peer(seed: int, folder: Path) -> tuple[float, float]:
    """Seconds, and the share of successes."""
    torch.manual_seed(seed)
    start_s = time.process_time()
    random, silent = np.random.default_rng(seed), logger.configure(folder, [])
    flights = Flights("training", ENVIRONMENTS, 1000 * seed)
    policy = ActorCriticPolicy(
        OBSERVATIONS,
        ACTIONS,
        lambda _: LEARNING_RATE,
        net_arch={"pi": [192, 192], "vf": []},
        activation_fn=nn.ReLU,
        features_extractor_class=Features,
    ).to(memory_format=torch.channels_last)
    cloning = bc.BC(
        observation_space=OBSERVATIONS,
        action_space=ACTIONS,
        rng=random,
        policy=policy,
        batch_size=BATCH,
        optimizer_kwargs={"lr": LEARNING_RATE, "fused": True},
        custom_logger=silent,
    )
    trainer = dagger.SimpleDAggerTrainer(
        venv=flights,
        scratch_dir=folder,
        expert_policy=Expert(flights),
        rng=random,
        bc_trainer=cloning,
        beta_schedule=dagger.ExponentialBetaSchedule(0.3),
        custom_logger=silent,
    )
    seconds = rate = 0.0
    while rate < TARGET and seconds < LIMIT_S:
        trainer.train(
            1,
            rollout_round_min_timesteps=ROUND_STEPS,
            bc_train_kwargs={"n_epochs": EPOCHS, "progress_bar": False, "log_rollouts_venv": None},
        )
        seconds += time.process_time() - start_s
        rate = score(lambda packed: policy.predict(packed, deterministic=True)[0])
        print(f"imitation: {rate:.1%} after {seconds:.0f} s", file=sys.stderr)
        start_s = time.process_time()
    return seconds, rate


def eyas(*words: object) -> tuple[float, Any]:
    """The processor's seconds for a command, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(word) for word in (BUILD / "eyas", *words, "--threads", 1, "--json")]
    printed = subprocess.run(command, check=True, capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(printed)


def ours(seed: int, folder: Path) -> tuple[float, float]:
    seconds, rate, labels = 0.0, 0.0, 1000
    while rate < TARGET and seconds < LIMIT_S:
        run = folder / str(labels)
        settings = [f"imitation.samples_per_round={labels}", *LEAST_CHECKS]
        words = [f"--set={setting}" for setting in settings]
        seconds += eyas("run", "quadrotor", "--out", run, "--seed", seed, *words)[0]
        rate = eyas("evaluate", run, "--speed", SPEED_MPS, "--episodes", EPISODES)[1][
            "success_rate"
        ]
        print(f"Eyas: {rate:.1%} after {seconds:.0f} s", file=sys.stderr)
        labels *= 2
    return seconds, rate


def main() -> None:
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    datasets.disable_progress_bars()
    with tempfile.TemporaryDirectory() as folder:
        our_s, our_rate = ours(SEED, Path(folder) / "ours")
        peer_s, peer_rate = peer(SEED, Path(folder) / "peer")
    assert our_rate >= TARGET
    line = {
        "name": f"time to {TARGET:.0%} of forest at {SPEED_MPS} m/s",
        "ours": round(our_s, 1),
        "peer": round(peer_s, 1),
        "peer_name": "imitation's DAgger",
        "unit": "CPU s",
        "ratio": round(peer_s / our_s, 2),
        "our_success": our_rate,
        "peer_success": peer_rate,
    }
    print(json.dumps(line))


if __name__ == "__main__":
    main()
