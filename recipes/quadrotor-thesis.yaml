# The system of "Imitation Learning for Autonomous Quadrotor Flight" (University of Pennsylvania, 2023).
robot: quadrotor
expert: kinodynamic
world: blocks
speed_mps: 3
onboard:
  action: spline
  state: thesis
  view_width: 48
  view_height: 32
  speed_range_mps: [3, 3]
randomise:
  clutter: 0
  airframe: 0
  camera: 0
network:
  backbone: mobilenet
  scored: false
imitation:
  method: cloning
  rounds: 3
  samples_per_round: 30000
  shard_samples: 2500
  validation_samples: 4000
  validation_episodes: 20
training:
  loss: mse
  schedule: restarts
  batch_size: 128
  learning_rate: 0.0005
  epochs: 1
  final_epochs: 2
report:
  worlds: []
