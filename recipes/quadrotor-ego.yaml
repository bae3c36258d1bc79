# Clones your own EGO-Planner, which must be on ROS_PACKAGE_PATH beside Eyas' bridges.
robot: quadrotor
expert: ros
planner:
  command: roslaunch eyas ego.launch
  # Its map is centred on its origin, and it puts every goal 1 m high.
  shift_m: [-20, 0, -0.5]
world: forest
speed_mps: 2
onboard:
  action: spline
  speed_range_mps: [2, 2]
randomise:
  clutter: 0
  start: 0
network:
  scored: false
# It replans from its own reference, so it cannot label the states that a learner reaches.
imitation:
  method: cloning
  rounds: 1
  samples_per_round: 40000
  shard_samples: 2000
  validation_samples: 2000
  validation_episodes: 50
training:
  batch_size: 128
  final_epochs: 20
evaluation:
  episodes: 30
report:
  worlds: []
