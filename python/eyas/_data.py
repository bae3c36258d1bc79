"""The log reader and the Gaussian process of `eyas identify`, on their own."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from eyas import _native
from eyas._settings import PathLike, assignments

type Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Topic:
    type: str
    count: int
    fields: list[str]
    """Those that hold numbers. An array is `q[4]` with its length, or `ranges[]` if that varies."""


@dataclass(frozen=True)
class Series:
    times_ns: NDArray[np.int64]
    values: dict[str, Numbers]


def topics(log: PathLike) -> dict[str, Topic]:
    """What a ROS 1 or ROS 2 bag, an MCAP, ULog or CSV file holds."""
    summary = _native.summarise_log(log)
    _warn(summary.warnings)
    return {topic.name: Topic(topic.type, topic.count, topic.fields) for topic in summary.topics}


def read_log(log: PathLike, fields: Sequence[str], *, topic: str = "") -> Series:
    """Reads fields such as `pose.position.x` or `q[0]`. A log of one topic needs no `topic`."""
    names = [fields] if isinstance(fields, str) else list(fields)
    times_ns, columns, notes = _native.read_topic(log, topic, names)
    _warn(notes)
    return Series(times_ns, dict(zip(names, columns, strict=True)))


class GaussianProcess:
    """Regression with a length scale for each input, in the units of the data.

    The kernel is fitted to at most `kernel_points` of the points. The posterior uses them all,
    and is exact up to `inducing_points` and sparse beyond. The defaults are `eyas identify`'s.
    """

    def __init__(
        self,
        points: ArrayLike,
        targets: ArrayLike,
        *,
        kernel: Literal["matern52", "squared-exponential"] | None = None,
        kernel_points: int | None = None,
        inducing_points: int | None = None,
    ) -> None:
        rows, values = _rows("points", points), _rows("targets", targets)
        if values.shape != (len(rows), 1):
            raise _native.InputError(
                f"targets have the shape {np.shape(targets)}, but there are {len(rows)} points"
            )
        options = dict(kernel=kernel, kernel_points=kernel_points, inducing_points=inducing_points)
        self._native = _native.Regression(rows, values.ravel(), assignments(options))
        self.length_scales: Numbers = self._native.length_scales
        """Infinite for an input that never changed."""
        self.signal_variance = self._native.signal_variance
        self.noise_variance = self._native.noise_variance

    def predict(self, points: ArrayLike) -> tuple[Numbers, Numbers]:
        """The mean and the variance at each point. The variance leaves out the noise."""
        rows = _rows("points", points)
        if rows.shape[1] != len(self.length_scales):
            raise _native.InputError(
                f"points have {rows.shape[1]} columns, but the fit had {len(self.length_scales)}"
            )
        return self._native.predict(rows)


def _rows(name: str, array: ArrayLike) -> Numbers:
    values = np.asarray(array, np.float64)
    if values.ndim not in (1, 2) or values.size == 0:
        raise _native.InputError(f"{name} have the shape {values.shape}, but need rows of numbers")
    rows = values.reshape(len(values), -1)
    if not (finite := np.isfinite(rows).all(axis=1)).all():
        raise _native.InputError(f"row {finite.argmin()} of the {name} is not finite")
    return rows


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
