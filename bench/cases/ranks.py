# peers:
"""Collects a default round on two ranks of one thread, and on one without MPI, in turns.

The ranks are network namespaces that meet over TCP. The times are of the whole commands, with the
start of MPI, and the shards must be the same.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLUSTER = Path(__file__).parents[2] / "tests/support/cluster.sh"
TURNS = 2


def collect(build: Path, launcher: list[str]) -> tuple[float, str]:
    """The time taken, and a hash of the shards."""
    path = f"{Path(sys.base_prefix) / 'bin'}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as out:
        command = [*launcher, str(build / "eyas"), "collect", "quadrotor", "--threads=1"]
        start = time.perf_counter()
        subprocess.run(
            [*command, "--out", out],
            check=True,
            capture_output=True,
            env=os.environ | {"PATH": path},
        )
        elapsed_s = time.perf_counter() - start
        shards = b"".join(shard.read_bytes() for shard in sorted(Path(out).glob("data/*")))
    return elapsed_s, hashlib.sha256(shards).hexdigest()


def main(build: Path) -> None:
    turns = [(collect(build, []), collect(build, [str(CLUSTER), "2"])) for _ in range(TURNS)]
    assert len({digest for turn in turns for _, digest in turn}) == 1
    peer, ours = (round(min(side)[0], 2) for side in zip(*turns, strict=True))
    result = {"name": "collecting on two ranks", "ours": ours, "peer": peer, "peer_name": "one"}
    print(json.dumps(result | {"unit": "s", "ratio": round(peer / ours, 2)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
