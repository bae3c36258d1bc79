# peers:
"""The ROS node and the AirSim server, which `./check bridges bench` times beside real clients.

They need Debian's ROS, which this does not install: it is skipped until the bridges are built.
"""

import subprocess
import sys
import tempfile
from pathlib import Path


def main(build: Path) -> None:
    if not (build / "bridges").exists():
        print("nodes: skipped; run `./check bridges build` first", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as run:
        train = [str(build / "eyas"), "run", "quadrotor-reduced", "--episodes=1", "--out", run]
        subprocess.run(train, check=True, capture_output=True)
        subprocess.run([Path(__file__).parents[2] / "check", "bridges", "bench", run], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
