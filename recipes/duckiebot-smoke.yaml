# Every stage of `duckiebot` in seconds, to try a set-up. Its policy drives poorly.
base: duckiebot
duration_s: 10
imitation:
  samples_per_round: 12000
  shard_samples: 2000
  validation_samples: 500
  validation_episodes: 4
training:
  batch_size: 32
  final_epochs: 2
fine_tuning:
  steps: 40
evaluation:
  episodes: 4
report:
  worlds: []
  speeds_mps: []
  poses: 300
