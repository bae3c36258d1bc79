# peers:
"""Times the kinodynamic expert's search and optimisation on one core.

Fast-Planner needs ROS and is not run. Its figure is the one that FlightBench published, from
another machine and simulator.
"""

import json
import subprocess
import sys
from pathlib import Path

FAST_PLANNER_MS = 7.3


def main() -> None:
    program = Path(sys.argv[1]) / "bench_planning"
    for world in ("forest", "blocks"):
        output = subprocess.run([program, world, "3", "20"], check=True, capture_output=True)
        times = json.loads(output.stdout)
        ours = times["planning"]["median"]
        line = {
            "name": f"planning/{world}",
            "ours": ours,
            "peer": FAST_PLANNER_MS,
            "peer_name": "Fast-Planner (as published, on another machine)",
            "unit": "ms",
            "ratio": round(FAST_PLANNER_MS / ours, 1),
        }
        print(json.dumps(line | times))


if __name__ == "__main__":
    main()
