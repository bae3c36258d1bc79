"""`./check bridges bench RUN`: the figures of docs/ros.md and docs/airsim.md, as JSON lines."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import airsim
import msgpack
from support import airsim_server, eyas, fly_through_ros, require_isolation, ros_master, running


def report(
    name: str, ours: float, peer: float, peer_name: str, unit: str, less: bool = False
) -> None:
    figures = {"name": name, "ours": round(ours, 3), "peer": round(peer, 3), "peer_name": peer_name}
    ratio = round(peer / ours if less else ours / peer, 2)
    print(json.dumps(figures | {"unit": unit, "ratio": ratio}), flush=True)


def latency(policy: Path) -> None:
    for encoding in "16UC1", "32FC1":
        alone = float(subprocess.check_output(["bench_node", policy, encoding]))
        report(
            f"{encoding} message to trajectory, 99th percentile", alone, 3, "limit", "ms", less=True
        )
    with running("eyas_ros1", policy, "fence.max=[50,15,4]", stdout=subprocess.DEVNULL) as node:
        through = float(subprocess.check_output(["bench_node", policy, "16UC1", "ros"]))
        status = Path(f"/proc/{node.pid}/status").read_text()
    report("the same from and to another ROS 1 process", through, 3, "limit", "ms", less=True)
    peak_mb = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
    report("the node's peak memory", peak_mb, 150, "limit", "MB", less=True)


def frames(_policy: Path) -> None:
    request = [airsim.ImageRequest("0", airsim.ImageType.DepthPlanar, True, False)]
    with airsim_server():
        client = airsim.MultirotorClient()
        start, count = time.perf_counter(), 0
        while time.perf_counter() - start < 3:
            [image] = client.simGetImages(request)
            count += 1
        rate = count / (time.perf_counter() - start)
    packed = msgpack.packb(image.image_data_float, use_single_float=True)
    start = time.perf_counter()
    for _ in range(10):
        msgpack.unpackb(packed)
    decoded = 10 / (time.perf_counter() - start)
    report("depth frames of 256 x 144", rate, decoded, "the client's decoder alone", "1/s")


def success(policy: Path) -> None:
    direct = eyas("evaluate", policy, "--speed", 5, "--episodes", 100)["successes"]
    for version in 1, 2:
        through = fly_through_ros(version, policy, 5, 100)["successes"]
        report(f"forest at 5 m/s through ROS {version}", through, direct, "eyas evaluate", "of 100")


if __name__ == "__main__":
    require_isolation()
    cases = {case.__name__: case for case in (latency, frames, success)}
    with ros_master():
        for name in sys.argv[2:] or cases:
            cases[name](Path(sys.argv[1]) / "policy.onnx")
