# A small `duckiebot` for studies. It is fine-tuned and scored on a ring, in a simulated look that is
# kept out of training.
base: duckiebot
world: ring
look: held-out
imitation:
  samples_per_round: 30000
  validation_samples: 500
  validation_episodes: 4
training:
  batch_size: 64
  final_epochs: 3
fine_tuning:
  labels: held-out
  held_out: 0
evaluation:
  episodes: 2
report:
  images: held-out
  poses: 1000
  lane_episodes: 8
