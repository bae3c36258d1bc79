# peers: rotorpy[batched]
"""The quadrotor's vectorised environment in Python, against C++ and against RotorPy.

With depth, both languages play the same episodes, and must earn the same rewards. Without it, both
simulators run a geometric controller and one Runge-Kutta step at 240 Hz on one thread, and RotorPy
must end where Eyas did when it is given the same rotor commands. Eyas also plans, tests for
collisions in a forest and starts new episodes; RotorPy has no aerodynamics and only hovers.
"""

import json
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from rotorpy.controllers.quadrotor_control import BatchedSE3Control
from rotorpy.vehicles.multirotor import BatchedMultirotor, BatchedMultirotorParams

BUILD = Path(sys.argv[1])
sys.path[:0] = [str(BUILD / "python"), str(Path(__file__).parents[2] / "tests/data")]

from record_rotorpy import PARAMETERS, RADPS_PER_RPM  # noqa: E402

import eyas  # noqa: E402

ENVIRONMENTS, STEPS, TURNS = 64, 150, 5
TICK_S, TICKS_PER_STEP = 1 / 240, 16
PEER_BATCHES = (1024, 4096, 16384)
CPU = torch.device("cpu")


def time_python(**arguments: Any) -> tuple[float, float]:
    """Steps a second, and the sum of the rewards."""
    envs = eyas.VectorEnv("quadrotor", ENVIRONMENTS, **arguments)
    envs.reset(seed=0)
    actions = np.zeros((ENVIRONMENTS, 5), np.float32)
    start = time.perf_counter()
    rewards = [envs.step(actions)[1] for _ in range(STEPS)]
    return ENVIRONMENTS * STEPS / (time.perf_counter() - start), np.sum(rewards, dtype=float)


def against_cpp(threads: int) -> None:
    eyas.set_threads(threads)
    command = [str(word) for word in (BUILD / "bench_environments", ENVIRONMENTS, STEPS, threads)]
    ours, peer = [], []
    for _ in range(TURNS):
        rate, earned = time_python()
        cpp_rate, cpp_earned = map(float, subprocess.check_output(command).split())
        assert math.isclose(earned, cpp_earned), (earned, cpp_earned)
        ours.append(rate)
        peer.append(cpp_rate)
    report(f"steps with depth from Python, {threads} threads", ours, peer, "the same from C++")


def rotorpy_at(row: dict[str, float], count: int) -> tuple[BatchedMultirotor, dict[str, Any]]:
    """`count` vehicles in the state of a row of Eyas' trace."""

    def columns(*names: str) -> torch.Tensor:
        return torch.tensor([row[name] for name in names], dtype=torch.double).repeat(count, 1)

    state = {"x": columns(*"xyz"), "q": columns("qx", "qy", "qz", "qw")}
    state |= {name: columns(*(name + axis for axis in "xyz")) for name in "vw"}
    state["rotor_speeds"] = columns("rpm1", "rpm2", "rpm3", "rpm4") * RADPS_PER_RPM
    state["wind"] = torch.zeros_like(state["x"])
    no_drag = dict.fromkeys(["k_flap", "k_h", "k_d", "k_z", "c_Dx", "c_Dy", "c_Dz"], 0.0)
    gains = {"kp_att": 544.0, "kd_att": 46.64}
    parameters = BatchedMultirotorParams([PARAMETERS | no_drag | gains] * count, count, CPU)
    return BatchedMultirotor(parameters, count, state, CPU, aero=False, integrator="rk4"), state


def check_dynamics() -> dict[str, float]:
    """Replays Eyas' first second in RotorPy, and returns the state that it started from."""
    options = {"mass_error": 0, "airframe.drag_per_s": 0}
    env = eyas.Env("quadrotor", options=options, purpose="evaluation", sensors=False, traced=True)
    env.reset(seed=0)
    for _ in range(15):
        env.step([0, 0.3, 0.2, 0, 0])
    trace = env.trace()
    first = {name: column[0] for name, column in trace.items()}
    vehicle, state = rotorpy_at(first, 1)
    commands = np.column_stack([trace[f"command{rotor}"] for rotor in "1234"]) * RADPS_PER_RPM
    for command, duration_s in zip(commands, np.diff(trace["t"]), strict=False):
        state = vehicle.step(state, {"cmd_motor_speeds": torch.tensor(command)[None]}, duration_s)
    ours = np.array([trace[axis][-1] for axis in "xyz"])
    assert ours[0] > 0.5 and np.linalg.norm(state["x"][0].numpy() - ours) < 0.01, (state["x"], ours)
    return first


def against_rotorpy() -> None:
    eyas.set_threads(1)
    torch.set_num_threads(1)
    first = check_dynamics()
    fleets = [rotorpy_at(first, count) for count in PEER_BATCHES]

    @torch.inference_mode()
    def time_rotorpy(vehicle: BatchedMultirotor, state: dict[str, Any]) -> float:
        count = vehicle.num_drones
        controller, everyone = BatchedSE3Control(vehicle.params, count, CPU), torch.arange(count)
        still = torch.zeros(count, 3, dtype=torch.double)
        target = {"x": state["x"] + 0.1, "x_dot": still, "x_ddot": still}
        target |= {"yaw": still[:, 0], "yaw_dot": still[:, 0]}
        ticks = max(PEER_BATCHES) * 3 // count
        start = time.perf_counter()
        for _ in range(ticks):
            command = controller.update(0, state, target, everyone)
            state = vehicle.step(state, command, TICK_S, everyone)
        return count * ticks / (time.perf_counter() - start)

    ours, peer = [], []
    for _ in range(TURNS):
        ours.append(TICKS_PER_STEP * time_python(purpose="evaluation", sensors=False)[0])
        peer.append(max(time_rotorpy(*fleet) for fleet in fleets))
    report("control steps without a camera", ours, peer, "RotorPy, batched, best batch size")


def report(name: str, ours: list[float], peer: list[float], peer_name: str) -> None:
    rate, peer_rate = statistics.median(ours), statistics.median(peer)
    result = {"name": name, "ours": round(rate), "peer": round(peer_rate), "peer_name": peer_name}
    print(json.dumps(result | {"unit": "steps/s", "ratio": round(rate / peer_rate, 3)}), flush=True)


if __name__ == "__main__":
    against_cpp(1)
    against_cpp(2)
    against_rotorpy()
