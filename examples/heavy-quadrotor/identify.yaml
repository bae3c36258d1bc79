# For the files that `eyas evaluate --out` writes. compare.sh names them under `train`.
robot: quadrotor
parameters:
  thrust_n_per_rpm2: 5.55e-8   # The motors are known,
  mass_kg: [0.5, 0.2]          # and the mass is not: a guess and its spread.
time: {column: t}
columns:
  position: [x, y, z]
  quaternion_xyzw: [qx, qy, qz, qw]
  velocity_world: [vx, vy, vz]
  rates_body: [wx, wy, wz]
  inputs: {front_left: command1, rear_left: command2, rear_right: command3, front_right: command4}
