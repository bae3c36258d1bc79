# A Crazyflie 2.1 with PWM commands, for the flights of NanoBench (Ullah and Baca, arXiv 2603.09908,
# BSD-3-Clause). Put its files beside this one, or name them with --set train=[...] and test=[...].
robot: quadrotor
airframe:                      # First guesses, but for the mass, the arm and the range.
  mass_kg: 0.04
  inertia_kgm2: [2.4e-5, 2.4e-5, 3.5e-5]
  arm_m: 0.046
  thrust_n_per_rpm2: 2.4e-10
  torque_per_thrust_m: 0.006
  rotor_range_rpm: [0, 24000]
command: [0, 65535]
battery_v: 3.5
time: {column: t}
max_gap_s: 0.05                # The radio drops a row or two now and then.
min_height_m: 0.2              # Leaves out the time on the ground.
columns:
  position: [px, py, pz]
  quaternion_xyzw: [qx, qy, qz, qw]
  velocity_world: [vx, vy, vz]
  rates_body: [imu_gyro_x, imu_gyro_y, imu_gyro_z]
  inputs:
    front_right: motor_motor_m1
    rear_right: motor_motor_m2
    rear_left: motor_motor_m3
    front_left: motor_motor_m4
    battery: pwr_pm_vbat
train: [B2_circle_fast_rep1.csv, B2_circle_medium_rep2.csv, B3_figure8_fast_rep2.csv,
  B3_figure8_medium_rep1.csv, B5_helix_fast_rep1.csv, B6_linear_ramp_rep1.csv,
  B8_star_fast_rep1.csv, B10_lissajous_fast_rep1.csv]
test: [B7_oval_fast_rep1.csv, B9_trefoil_medium_rep2.csv, B9_trefoil_slow_rep2.csv]
