"""Trained policies, and what a pilot written in Python is given."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from eyas import _native
from eyas._settings import PathLike

type Observation = dict[str, NDArray[Any]]
type Action = NDArray[np.float32]


@dataclass(frozen=True)
class Moment:
    """One step of an episode. Simulated time stands still until the pilot returns."""

    observation: Observation
    """What a policy would see. The arrays are yours to keep."""
    state: dict[str, float]
    """The truth, which a policy does not see: the latest row of the episode's trace."""
    episode: int
    """Counts from 0, in the order of play."""
    step: int


@dataclass(frozen=True)
class GateMoment(Moment):
    """A step at which both have chosen, and neither has acted yet."""

    learner_action: Action
    expert_action: Action
    margin: float
    """Of safety: from 0, which is failure, to 1."""


type Pilot = Callable[[Moment], ArrayLike]
type Gate = Callable[[GateMoment], bool | np.bool_]


class Policy:
    """A `policy.onnx`, or the one of a run. Threads may share it."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).absolute()
        self._native = _native.load_policy(path)
        self.inputs = self._native.input_specs
        """The type and shape of each array of one observation."""
        self.options = self._native.options
        """The recipe that it was trained with, as text."""

    def __call__(self, observation: Mapping[str, ArrayLike]) -> Action:
        """The action for one observation."""
        action: Action = self.run({k: np.asarray(v)[None] for k, v in observation.items()})[0]
        return action

    def run(self, batch: Mapping[str, ArrayLike], output: str = "action") -> NDArray[np.float32]:
        """`action`, `candidates` or `scores` for arrays with a row for each observation."""
        inputs = {
            name: np.ascontiguousarray(batch[name], np.float32 if dtype == "float32" else None)
            for name, (dtype, _) in self.inputs.items()
            if name in batch
        }
        return self._native.run(inputs, output)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __reduce__(self) -> tuple[type["Policy"], tuple[Path]]:
        return Policy, (self.path,)


def checked_action(action: ArrayLike, shape: tuple[int, ...]) -> Action:
    """Clips to [-1, 1], and refuses what no robot could do."""
    values = np.asarray(action, np.float32, order="C")
    if values.shape != shape:
        raise _native.InputError(f"an action has the shape {values.shape}, but must have {shape}")
    if not np.isfinite(values).all():
        raise _native.InputError(f"an action is not finite: {values}")
    return values.clip(-1, 1)
