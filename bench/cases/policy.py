# peers:
"""Depth image to trajectory on one core, through the onboard code and ONNX Runtime.

No peer does this work, so it is held against its limit of 0.5 ms. The smoke recipe has the
default network, and so the default's cost.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT_MS = {64: 0.5, 640: 3.0}


def main(build: Path) -> None:
    with tempfile.TemporaryDirectory() as run:
        train = [str(build / "eyas"), "run", "quadrotor-smoke", "--out", run]
        subprocess.run(train, check=True, capture_output=True)
        for width, limit_ms in LIMIT_MS.items():
            command = [str(build / "bench_policy"), f"{run}/policy.onnx", str(width)]
            ours = float(subprocess.check_output(command))
            name = f"depth to trajectory, {width} x {width * 3 // 4}"
            result = {"name": name, "ours": ours, "peer": limit_ms, "peer_name": "limit"}
            print(json.dumps(result | {"unit": "ms", "ratio": round(limit_ms / ours, 2)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
