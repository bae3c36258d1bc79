"""The stages that run in a child `eyas`, so that its LibTorch never meets this process's."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eyas import _native
from eyas._pilots import Policy
from eyas._settings import Options, PathLike, assignments

BAD_INPUT = 2
ERROR_PREFIX = "eyas: "


@dataclass(frozen=True)
class Run:
    """A folder of results, which can be given wherever a path can."""

    path: Path
    metrics: dict[str, Any]

    @property
    def policy(self) -> Policy:
        return Policy(self.path)

    def __fspath__(self) -> str:
        return os.fspath(self.path)


def run(recipe: PathLike, out: PathLike, *, options: Options | None = None) -> Run:
    """`eyas run`: collects, trains, exports, evaluates and reports into the new folder `out`."""
    return _call("run", recipe, out, options)


def train(
    recipe: PathLike,
    out: PathLike,
    *,
    data: PathLike | Sequence[PathLike],
    start_from: PathLike | None = None,
    options: Options | None = None,
) -> Run:
    """`eyas train` on shards, or folders of them. `start_from` is a run to fine-tune."""
    paths = [data] if isinstance(data, str | os.PathLike) else data
    flags = [f"--data={os.fspath(path)}" for path in paths]
    if start_from is not None:
        flags.append(f"--from={os.fspath(start_from)}")
    return _call("train", recipe, out, options, flags)


def identify(spec: PathLike, out: PathLike, *, options: Options | None = None) -> Run:
    """`eyas identify`: fits and scores models of the logs that the YAML file `spec` names."""
    return _call("identify", spec, out, options)


def resume(folder: PathLike) -> Run:
    """`eyas resume`: finishes an interrupted run or study."""
    return Run(Path(folder), _metrics_of(["resume"], folder))


def program() -> str:
    """The `eyas` that was built or installed with this package."""
    folders = [os.path.dirname(__file__), sysconfig.get_path("scripts"), *os.get_exec_path()]
    found = shutil.which("eyas", path=os.pathsep.join(folders))
    if found is None:
        raise FileNotFoundError("the program `eyas` is neither beside this Python nor on PATH")
    return found


def _call(
    verb: str, subject: PathLike, out: PathLike, options: Options | None, flags: Sequence[str] = ()
) -> Run:
    settings = [f"--set={assignment}" for assignment in assignments(options)]
    return Run(
        Path(out), _metrics_of([verb, f"--out={os.fspath(out)}", *settings, *flags], subject)
    )


def _metrics_of(arguments: list[str], subject: PathLike) -> dict[str, Any]:
    """Passes progress on to `sys.stderr`, where a notebook shows it, and raises any error."""
    flags = [f"--threads={_native.thread_count()}", *(["--trust"] if _native.trusts() else [])]
    command = [program(), *arguments, *flags, "--json", os.fspath(subject)]
    # If this process is a rank of MPI, its child must not take its place among the ranks.
    environment = {key: value for key, value in os.environ.items() if key != "PMIX_RANK"}
    cause = ""
    with (
        tempfile.TemporaryFile() as result,
        subprocess.Popen(
            command, env=environment, stdout=result, stderr=subprocess.PIPE, errors="replace"
        ) as child,
    ):
        try:
            for line in child.stderr or ():
                sys.stderr.write(line)
                # Warnings begin alike, but an error is the last thing said.
                if line.startswith(ERROR_PREFIX):
                    cause = line.removeprefix(ERROR_PREFIX)
                elif cause:
                    cause += line
        except BaseException:
            child.terminate()
            raise
        status = child.wait()
        if status != 0:
            error = _native.InputError if status == BAD_INPUT else RuntimeError
            stated = status > 0 and cause.strip()
            raise error(stated or f"`eyas {arguments[0]}` ended with status {status}")
        result.seek(0)
        return dict(json.load(result))
