"""Records rotorpy_trace.csv: RotorPy flying Eyas' default airframe, without drag, open loop.

Run it with `rotorpy` installed: python tests/data/record_rotorpy.py
"""

from pathlib import Path

import numpy as np
from rotorpy.vehicles.multirotor import Multirotor

RADPS_PER_RPM = np.pi / 30
STEP_S = 0.02
THRUST_N_PER_RPM2 = 5.55e-8

lever = 0.125 * np.sqrt(0.5)
k_eta = THRUST_N_PER_RPM2 / RADPS_PER_RPM**2
corners = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
PARAMETERS = {
    "mass": 0.5,
    "Ixx": 2.64e-3,
    "Iyy": 2.64e-3,
    "Izz": 4.96e-3,
    "num_rotors": 4,
    "rotor_pos": {f"r{i}": lever * np.array([x, y, 0]) for i, (x, y) in enumerate(corners)},
    "rotor_directions": np.array([1, -1, 1, -1]),
    "k_eta": k_eta,
    "k_m": 0.0208 * k_eta,
    "tau_m": 0.05,
    "rotor_speed_min": 1500 * RADPS_PER_RPM,
    "rotor_speed_max": 7500 * RADPS_PER_RPM,
} | dict.fromkeys(["Ixy", "Iyz", "Ixz", "motor_noise_std"], 0.0)


def main() -> None:
    hover_rpm = np.sqrt(0.5 * 9.81 / (4 * THRUST_N_PER_RPM2))
    state = {name: np.zeros(3) for name in ["x", "v", "w", "wind"]}
    state |= {"q": np.array([0, 0, 0, 1.0]), "rotor_speeds": np.full(4, hover_rpm * RADPS_PER_RPM)}
    vehicle = Multirotor(PARAMETERS, initial_state=state, aero=False)

    rows = []
    for step in range(75):
        command_rpm = hover_rpm + 500 * np.sin(step * np.array([0.31, 0.47, 0.23, 0.59]))
        if step in (20, 21):  # Past both limits of the motors.
            command_rpm = np.array([9000.0, 1000, 9000, 1000])
        state = vehicle.step(state, {"cmd_motor_speeds": command_rpm * RADPS_PER_RPM}, STEP_S)
        rows.append(np.concatenate([command_rpm, *(state[name] for name in "xvqw")]))

    np.savetxt(
        Path(__file__).with_name("rotorpy_trace.csv"),
        rows,
        fmt="%.8g",
        delimiter=",",
        header="rpm1,rpm2,rpm3,rpm4,x,y,z,vx,vy,vz,qx,qy,qz,qw,wx,wy,wz",
        comments="",
    )


if __name__ == "__main__":
    main()
