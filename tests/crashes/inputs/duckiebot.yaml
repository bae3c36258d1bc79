base: duckiebot-smoke
duration_s: 2
network: {channels: [8, 8, 8], layers: [16]}
imitation:
  samples_per_round: 900
  shard_samples: 300
  validation_samples: 100
  validation_episodes: 1
fine_tuning: {labels: held-out, steps: 6}
evaluation: {episodes: 1}
report: {poses: 20}
