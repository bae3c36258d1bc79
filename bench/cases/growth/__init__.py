"""Shows how the cost of a command grows with its input.

Each figure is the processor's time for a whole process. The largest is held against the one before
it, grown in step with the input, so a ratio below 1 means that time grows faster than the job.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()

Command = Sequence[object]


def eyas(*words: object) -> Command:
    return BUILD / "eyas", *words, "--threads", 1


def measure(command: Command, folder: Path) -> tuple[float, int]:
    """Seconds, and the most memory in MB, which is never less than this process has had."""
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(BUILD / "python")},
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        assert status == 0, errors.read().decode()
    return round(usage.ru_utime + usage.ru_stime, 2), usage.ru_maxrss // 1024


def time_job(
    folder: Path, name: str, sizes: Sequence[int], command_for: Callable[[int], Command]
) -> None:
    seconds, megabytes = zip(*(measure(command_for(size), folder) for size in sizes), strict=True)
    linear_s = round(seconds[-2] * sizes[-1] / sizes[-2], 2)
    line = {"name": name, "ours": seconds[-1], "peer": linear_s, "peer_name": "linear growth"}
    line |= {"unit": "CPU s", "ratio": round(linear_s / seconds[-1], 2)}
    print(json.dumps(line | {"sizes": sizes, "seconds": seconds, "MB": megabytes}), flush=True)
