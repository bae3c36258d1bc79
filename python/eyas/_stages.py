"""The stages that run in this process, where Python functions can take part."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from eyas import _native
from eyas._pilots import Action, Gate, GateMoment, Moment, Pilot, checked_action
from eyas._settings import Options, PathLike, assignments


def evaluate(
    pilot: PathLike | Pilot,
    recipe: PathLike | None = None,
    *,
    options: Options | None = None,
    episodes: int | None = None,
    seed: int | None = None,
    out: PathLike | None = None,
) -> dict[str, Any]:
    """Scores a pilot in closed loop, and returns what `eyas evaluate --json` prints.

    `pilot` is a `Policy`, a run, a `policy.onnx` or a built-in such as `quadrotor:lattice`, each of
    which brings its recipe. Or it is a function from a `Moment` to an action, which needs `recipe`.
    """
    settings = assignments(options) + assignments(
        {"episodes": episodes, "seed": seed}, "evaluation."
    )
    if isinstance(pilot, str | os.PathLike):
        if recipe is not None:
            raise _native.InputError("this pilot brings its own recipe; change it with `options`")
        metrics = _native.evaluate_named(os.fspath(pilot), settings, out or "")
    elif recipe is None:
        raise _native.InputError("a function needs a `recipe` to be evaluated in")
    else:
        read = _native.read_recipe(os.fspath(recipe), settings)
        metrics = _native.evaluate_callable(read, _deciding(pilot, read), out or "")
    return dict(json.loads(metrics))


def collect(
    recipe: PathLike,
    out: PathLike,
    *,
    expert: PathLike | Pilot | None = None,
    learner: PathLike | Pilot | None = None,
    gate: Gate | None = None,
    samples: int | None = None,
    seed: int | None = None,
    options: Options | None = None,
) -> list[Path]:
    """Adds a round of new episodes to `out/data`, and returns its npz shards.

    `expert` labels; by default it is the recipe's. With a `learner`, `imitation.method` says who
    flies and what is kept, unless a `gate` says who flies: True for the expert. A pilot is a
    built-in's name, a policy or a function. If a function raises, all the steps before are stored
    and the exception reaches the caller.
    """
    if gate is not None and learner is None:
        raise _native.InputError("a gate needs a `learner` to take over from")
    settings = assignments({"imitation.samples_per_round": samples, "seed": seed})
    read = _native.read_recipe(os.fspath(recipe), assignments(options) + settings)

    def native(pilot: PathLike | Pilot) -> str | Callable[..., Action]:
        return os.fspath(pilot) if isinstance(pilot, str | os.PathLike) else _deciding(pilot, read)

    return _native.collect(
        read,
        out,
        read.expert if expert is None else native(expert),
        None if learner is None else native(learner),
        None if gate is None else lambda *fields: bool(gate(GateMoment(*fields))),
    )


def export(
    network: PathLike, recipe: PathLike, out: PathLike, *, options: Options | None = None
) -> None:
    """Makes a `policy.onnx` of an ONNX network that was trained elsewhere, on the recipe's shards.

    Its inputs must be named and typed as the observation's arrays, with a batch axis, and it must
    have the output `action`.
    """
    read = _native.read_recipe(os.fspath(recipe), assignments(options))
    _native.export_network(network, read, out)


def _deciding(pilot: Pilot, recipe: _native.Recipe) -> Callable[..., Action]:
    shape = (recipe.action_size,)
    return lambda *fields: checked_action(pilot(Moment(*fields)), shape)
