# Distils the perception-aware expert into the small network: a policy that also chooses where to look.
robot: quadrotor
expert: perception-aware
world: blocks
landmarks_m: [8, 4, 1.5, 16, -4, 1.5, 24, 4, 1.5, 32, -4, 1.5]
onboard:
  action: spline-yaw
  speed_range_mps: [2, 4]
network:
  scored: false
randomise:
  clutter: 0
  camera: 0
imitation:
  rounds: 4
  samples_per_round: 25000
  shard_samples: 2500
  validation_samples: 2500
  validation_episodes: 40
training:
  batch_size: 128
  epochs: 2
evaluation:
  episodes: 100
report:
  worlds: [blocks]
  speeds_mps: [3]
