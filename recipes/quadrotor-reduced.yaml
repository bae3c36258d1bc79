# 30,000 labels, scored in a world hard enough to tell variants apart. Studies start from it.
robot: quadrotor
world: dense-forest
speed_mps: 5
imitation:
  rounds: 3
  samples_per_round: 10000
  shard_samples: 2500
  validation_samples: 2500
  validation_episodes: 60
training:
  batch_size: 128
  epochs: 1.5
  final_epochs: 3
evaluation:
  episodes: 200
