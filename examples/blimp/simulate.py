"""Prints flight.csv: a vectored blimp under random PWM commands, as motion capture would log it.

The equations are written apart from Eyas' own, so that recovering these values tests both. The
blimp also has a fin, which the model that identify.yaml asks for lacks.
"""

import numpy as np

RATE_HZ, DURATION_S, SUBSTEPS = 20, 120, 50
MASS_KG, NET_WEIGHT_N, GRAVITY_MPS2 = 0.184, 0.002, 9.81
CENTRE_OF_MASS_M = np.array([0.005, 0, -0.13])
ADDED_MASS_KG = np.array([0.04, 0.11, 0.11])
INERTIA_KGM2 = np.array([0.012, 0.025, 0.028])
LINEAR_DRAG = np.array([0.01, 0.02, 0.02, 0.008, 0.012, 0.008])
QUADRATIC_DRAG = np.array([0.09, 0.25, 0.3, 0.003, 0.006, 0.006])
MARKER_M = np.array([0.05, 0, 0.25])
FANS_N, FANS_M = 0.08, np.array([0, 0, -0.3])
TAIL_N, TAIL_M = 0.03, np.array([-0.6, 0, -0.1])
FIN_KGPM, FIN_M = 0.15, np.array([-0.6, 0, 0])
LAG_S = 0.12


def hat(vector: np.ndarray) -> np.ndarray:
    x, y, z = vector
    return np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])


def wrench_at(point: np.ndarray, force: np.ndarray) -> np.ndarray:
    return np.concatenate([force, hat(point) @ force])


def mass_matrix() -> np.ndarray:
    to_centre_of_mass = np.hstack([np.eye(3), -hat(CENTRE_OF_MASS_M)])
    return MASS_KG * to_centre_of_mass.T @ to_centre_of_mass + np.diag(
        [*ADDED_MASS_KG, *INERTIA_KGM2]
    )


def total_wrench(rotation: np.ndarray, twist: np.ndarray, efforts: np.ndarray) -> np.ndarray:
    fans, tail = (0.3 * u + 0.7 * u * abs(u) for u in efforts[[0, 2]])
    tilt, up = np.pi * efforts[1], rotation[2]
    velocity, rates = twist[:3], twist[3:]
    side_slip = (velocity + hat(rates) @ FIN_M)[1]
    weight_n = MASS_KG * GRAVITY_MPS2
    return (
        wrench_at(FANS_M, FANS_N * fans * np.array([np.cos(tilt), 0, np.sin(tilt)]))
        + wrench_at(TAIL_M, TAIL_N * tail * np.array([0, -1, 0]))
        + wrench_at(FIN_M, FIN_KGPM * abs(velocity[0]) * side_slip * np.array([0, -1, 0]))
        + wrench_at(CENTRE_OF_MASS_M, -weight_n * up)
        + wrench_at(np.zeros(3), (weight_n - NET_WEIGHT_N) * up)
        - (LINEAR_DRAG + QUADRATIC_DRAG * abs(twist)) * twist
    )


def main() -> None:
    random = np.random.default_rng(0)
    mass, step_s = mass_matrix(), 1 / (RATE_HZ * SUBSTEPS)
    position, rotation, twist = np.array([0, 0, 12.0]), np.eye(3), np.zeros(6)
    pwm, efforts = np.full(3, 1500), np.zeros(3)
    print("t,x,y,z,roll,pitch,yaw,fans_pwm,tilt_pwm,tail_pwm")
    for sample in range(RATE_HZ * DURATION_S):
        pwm = np.where(
            random.random(3) < 0.025, random.integers([1500, 1250, 1000], [2000, 1750, 2000]), pwm
        )
        roll, pitch = np.arctan2(rotation[2, 1], rotation[2, 2]), -np.arcsin(rotation[2, 0])
        yaw = np.arctan2(rotation[1, 0], rotation[0, 0])
        pose = np.array([*position + rotation @ MARKER_M, roll, pitch, yaw])
        cells = (f"{value:.4f}" for value in pose + random.normal(0, 3e-4, 6))
        print(sample / RATE_HZ, *cells, *pwm, sep=",")
        for _ in range(SUBSTEPS):
            efforts += step_s * ((pwm - 1500) / 500 - efforts) / LAG_S
            v, w = hat(twist[:3]), hat(twist[3:])
            coriolis = np.block([[w, np.zeros((3, 3))], [v, w]]) @ mass @ twist
            twist += step_s * np.linalg.solve(
                mass, total_wrench(rotation, twist, efforts) - coriolis
            )
            position += step_s * rotation @ twist[:3]
            turn = step_s * hat(twist[3:])
            rotation = rotation @ (np.eye(3) + turn + turn @ turn / 2)


if __name__ == "__main__":
    main()
