# Every stage of `quadrotor` in seconds, to try a set-up. Its policy flies poorly.
base: quadrotor
imitation:
  rounds: 2
  samples_per_round: 8000
  shard_samples: 1000
  validation_samples: 1000
  validation_episodes: 10
training:
  batch_size: 64
  epochs: 1
  final_epochs: 2
evaluation:
  episodes: 8
report:
  worlds: [forest, blocks]
  speeds_mps: [7]
