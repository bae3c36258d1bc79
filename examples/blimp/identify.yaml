# Two minutes of a simulated blimp: poses from motion capture, and three PWM commands.
robot: blimp
airframe: vectored
thrusters:                 # Amends the preset's three thrusters, in order.
  - {command: [1500, 2000], servo: {command: [1000, 2000]}}
  - {command: [1500, 2000], servo: {command: [1000, 2000]}}
  - {command: [1500, 2000]}
parameters:
  mass_kg: 0.184           # Known, so it is not fitted.
time: {column: t}
columns:
  position: [x, y, z]
  rpy: [roll, pitch, yaw]
  inputs: {fans: fans_pwm, tilt: tilt_pwm, tail: tail_pwm}
train: [flight.csv]
