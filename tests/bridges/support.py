"""Processes for the tests of the bridges, which `./check bridges` runs on loopback alone."""

import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FENCE = ["fence.min=[-10,-15,0]", "fence.max=[50,15,4]"]
AIRSIM_PORT = 41451


def require_isolation() -> None:
    if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
        raise SystemExit("run this through ./check bridges, which leaves it only loopback")
    os.environ |= {"ROS_MASTER_URI": "http://127.0.0.1:11311", "ROS_HOSTNAME": "127.0.0.1"}


def settings(**values: object) -> list[str]:
    """`a__b=1` gives `--set a.b=1`."""
    return [f"--set={key.replace('__', '.')}={value}" for key, value in values.items()]


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900)


def eyas(*arguments: object) -> Any:
    result = run("eyas", *arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*command: object) -> str:
    result = run(*command)
    assert result.returncode == 2, result.stderr
    return result.stderr


@contextmanager
def running(*command: object, **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), text=True, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(30)
            finally:
                process.kill()


def wait_for(condition: Callable[[], Any], meanwhile: Callable[[], Any] = lambda: None) -> Any:
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.03)
    return result


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def ros_master() -> Iterator[None]:
    with running("rosmaster", "--core"):
        wait_for(lambda: listens(11311))
        yield


@contextmanager
def airsim_server(*arguments: object) -> Iterator[subprocess.Popen[str]]:
    with running("eyas", "serve", "quadrotor", *arguments) as server:
        wait_for(lambda: listens(AIRSIM_PORT))
        yield server


def fly_through_ros(version: int, policy: Path, speed: float, episodes: int) -> Any:
    """The score of the policy's node against the simulator's, as fast as the two will go."""
    node = [f"eyas_ros{version}", policy, "use_sim_time=true", f"speed_mps={speed}", *FENCE]
    with running(*node, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        flags = ["--ros", version, "--speed", speed, "--episodes", episodes]
        return eyas("serve", "quadrotor", *flags, *settings(serve__rate=1000))
