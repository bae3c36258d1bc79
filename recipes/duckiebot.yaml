# A Duckiebot that finds its pose in the lane from one camera frame, and follows the lane.
# `eyas init duckiebot` lists every option.
robot: duckiebot
imitation:
  method: cloning
  rounds: 1
  samples_per_round: 200000
  validation_samples: 2000
  validation_episodes: 20
training:
  loss: mae
  batch_size: 128
  final_epochs: 5
  learning_rate: 0.003
evaluation:
  episodes: 40
