"""Options and threads, as the command line has them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from eyas import _native

type PathLike = str | os.PathLike[str]
type Options = Mapping[str, Any]

_limit: list[_native.ThreadLimit] = []


def set_threads(count: int | None) -> None:
    """Limits Eyas' work, in this process and its children, as `--threads` does. None lifts it."""
    if count is not None and count < 1:
        raise _native.InputError(f"the number of threads is {count}, but must be at least 1")
    _limit[:] = [] if count is None else [_native.ThreadLimit(count)]


def trust_recipes(trust: bool = True) -> None:
    """Lets recipes run their commands and reach other machines, as `--trust` does."""
    _native.set_trust(trust)


def assignments(options: Options | None, prefix: str = "") -> list[str]:
    """Flattens nested or dotted keys into what `--set` takes. A value of None sets nothing."""
    flat: list[str] = []
    for key, value in (options or {}).items():
        if isinstance(value, Mapping):
            flat += assignments(value, f"{prefix}{key}.")
        elif value is not None:
            flat.append(f"{prefix}{key}={_text(value)}")
    return flat


def _text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{', '.join(map(_text, value))}]"
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
