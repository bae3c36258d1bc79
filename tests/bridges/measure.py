"""`./check bridges bench RUN`: the figures of docs/ros.md and docs/airsim.md, as JSON lines."""

import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import airsim
import msgpack
from support import (
    AIRSIM_PORT,
    airsim_server,
    eyas,
    fly_through_ros,
    require_isolation,
    ros_master,
    running,
)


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


def rates(fetch: Callable[[], object]) -> tuple[float, float]:
    """In a second, and in a second of this process' own work."""
    start, worked, count = time.perf_counter(), time.process_time(), 0
    while time.perf_counter() - start < 3:
        fetch()
        count += 1
    return count / (time.perf_counter() - start), count / (time.process_time() - worked)


def frames(_policy: Path) -> None:
    request = airsim.ImageRequest("0", airsim.ImageType.DepthPlanar, True, False)
    call = msgpack.packb([0, 1, "simGetImages", [[vars(request)], "", False]])
    with airsim_server(), socket.create_connection(("127.0.0.1", AIRSIM_PORT)) as raw:
        client = airsim.MultirotorClient()
        decoded, most = rates(lambda: client.simGetImages([request]))
        report("256 x 144 depth in AirSim's client", decoded, most, "its own work alone", "1/s")

        client.simPause(True)  # So that every answer is as long as the first.
        raw.sendall(call)
        unpacker = msgpack.Unpacker()
        while next(unpacker, None) is None:
            unpacker.feed(raw.recv(1 << 20))
        size = unpacker.tell()

        def fetch_bytes() -> None:
            raw.sendall(call)
            raw.recv(size, socket.MSG_WAITALL)

        report("the same, left undecoded", rates(fetch_bytes)[0], 100, "limit", "1/s")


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
