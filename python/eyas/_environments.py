"""Every robot as a Gymnasium environment, single and vectorised."""

import os
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from eyas import _native
from eyas._pilots import Observation, checked_action
from eyas._settings import Options, PathLike, assignments

type Purpose = Literal["training", "validation", "evaluation"]
type Info = dict[str, Any]
type Flags = NDArray[np.bool_]

RUNNING = _native.Status.running.value
SUCCEEDED = _native.Status.succeeded.value
TIMED_OUT = _native.Status.timed_out.value


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]], EzPickle):
    """Episodes that step together on Eyas' threads, without the GIL.

    `recipe` is a built-in name or a YAML file, and `options` override it. The `purpose` training
    randomises robot and world; evaluation gives the episodes that `eyas evaluate` scores. Without
    `sensors` no camera is rendered, and with `traced` the true state is recorded.
    """

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP, "render_modes": []}

    def __init__(
        self,
        recipe: PathLike,
        num_envs: int = 1,
        *,
        options: Options | None = None,
        purpose: Purpose = "training",
        sensors: bool = True,
        traced: bool = False,
    ) -> None:
        EzPickle.__init__(
            self, recipe, num_envs, options=options, purpose=purpose, sensors=sensors, traced=traced
        )
        purposes = _native.Purpose.__members__
        if purpose not in purposes:
            raise _native.InputError(f"purpose is '{purpose}', not one of {', '.join(purposes)}")
        if num_envs < 1:
            raise _native.InputError(f"num_envs is {num_envs}, but must be at least 1")
        read = _native.read_recipe(os.fspath(recipe), assignments(options))
        self.num_envs = num_envs
        self.single_observation_space = spaces.Dict(
            {name: _box(*spec) for name, spec in read.observation_specs.items()}
        )
        self.single_action_space = spaces.Box(-1, 1, (read.action_size,), np.float32)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._action_shape = (num_envs, read.action_size)
        self._batch = _native.Batch(read, purposes[purpose], sensors, traced, num_envs)
        self._traced = traced
        self._begun = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Environment i plays the episodes i, i + num_envs, ... of `seed`, or of a drawn seed."""
        if options:
            raise _native.InputError("reset takes no options; give them to the environment")
        super().reset(seed=seed)
        self._batch.reset(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._begun = True
        return self._batch.observations(), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        """An episode that ends gives way to the next at once, and leaves its `final_obs` and its
        `final_info`: the `outcome`, `is_success` and the task's figures."""
        rewards, statuses = self._advance(actions, self._action_shape)
        ended, truncated = statuses != RUNNING, statuses == TIMED_OUT
        infos: Info = {}
        for row in ended.nonzero()[0].tolist():
            observation, info = self._ending(row, statuses[row])
            self._add_info(infos, {"final_obs": observation, "final_info": info}, row)
        return self._batch.observations(), rewards, ended ^ truncated, truncated, infos

    def expert_actions(self) -> NDArray[np.float32]:
        """What the recipe's expert would do now. One that keeps a map must be asked every step."""
        self._require_reset()
        return self._batch.expert_actions()

    def trace(self, row: int = 0) -> dict[str, NDArray[np.float64]]:
        """The true state, by column, through the episode of the latest step."""
        if not self._traced:
            raise _native.InputError("only an environment made with traced=True keeps a trace")
        self._require_reset()
        trace = self._batch.trace(range(self.num_envs)[row])
        return dict(zip(trace.columns, np.array(trace.rows).T, strict=True))

    def _advance(self, actions: ArrayLike, shape: tuple[int, ...]) -> tuple[NDArray[Any], ...]:
        self._require_reset()
        return self._batch.step(checked_action(actions, shape))

    def _ending(self, row: int, status: int) -> tuple[Observation, Info]:
        outcome, observation = self._batch.ending(row)
        info = {"outcome": outcome.name or "diverged", "is_success": bool(status == SUCCEEDED)}
        return observation, info | outcome.figures

    def _require_reset(self) -> None:
        if not self._begun:
            raise ResetNeeded("call reset() first")


class Env(gymnasium.Env[Observation, ArrayLike], EzPickle):
    """One episode at a time. The arguments are those of `VectorEnv`."""

    def __init__(
        self,
        recipe: PathLike,
        *,
        options: Options | None = None,
        purpose: Purpose = "training",
        sensors: bool = True,
        traced: bool = False,
        render_mode: None = None,
    ) -> None:
        arguments: Info = dict(options=options, purpose=purpose, sensors=sensors, traced=traced)
        EzPickle.__init__(self, recipe, **arguments)
        if render_mode is not None:
            # Stable-Baselines3 asks for pictures first, and does without on this error.
            raise TypeError("render_mode must be None: Eyas draws in its reports")
        self._one = VectorEnv(recipe, **arguments)
        self.observation_space = self._one.single_observation_space
        self.action_space = self._one.single_action_space
        self._running = False
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begins the first episode of `seed`. Without one, an episode that has ended is followed
        by the same seed's next, and any other by the first of a drawn seed."""
        super().reset(seed=seed)
        if seed is not None or options or not self._ended:
            self._one.reset(seed=seed, options=options)
        self._running, self._ended = True, False
        return self._observation(), {}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        """At the end, the info holds the `outcome`, `is_success` and the task's figures."""
        if not self._running:
            raise ResetNeeded("no episode is running; call reset()")
        rewards, statuses = self._one._advance(action, self._one._action_shape[1:])
        reward, status = rewards.item(), statuses.item()
        if status == RUNNING:
            return self._observation(), reward, False, False, {}
        self._running, self._ended = False, True
        observation, info = self._one._ending(0, status)
        return observation, reward, status != TIMED_OUT, status == TIMED_OUT, info

    def expert_action(self) -> NDArray[np.float32]:
        """What the recipe's expert would do now. One that keeps a map must be asked every step."""
        if not self._running:
            raise ResetNeeded("no episode is running; call reset()")
        action: NDArray[np.float32] = self._one.expert_actions()[0]
        return action

    def trace(self) -> dict[str, NDArray[np.float64]]:
        """The true state, by column, through the episode of the latest step."""
        return self._one.trace()

    def _observation(self) -> Observation:
        return {name: rows[0] for name, rows in self._one._batch.observations().items()}


def register_environments() -> None:
    """Lets `gymnasium.make` and `make_vec` find each robot as `eyas/<robot>-v0`."""
    for robot in _native.robots():
        gymnasium.register(
            f"eyas/{robot}-v0",
            entry_point="eyas:Env",
            vector_entry_point="eyas:VectorEnv",
            kwargs={"recipe": robot},
        )


def _box(dtype: str, shape: list[int]) -> spaces.Box:
    if dtype == "uint8":
        return spaces.Box(0, 255, shape, np.uint8)
    limit = float(np.finfo(np.float32).max)
    return spaces.Box(-limit, limit, shape, np.float32)
