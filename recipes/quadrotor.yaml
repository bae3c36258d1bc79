# A quadrotor that flies through clutter by its depth camera. `eyas init quadrotor` lists every option.
robot: quadrotor
lattice:
  margin_m: 0.6
  margin_per_m: 0.03
  touch_m: 0.11
  nearness_weight: 2
network:
  channels: [16, 32]
  planning_layers: [192, 192]
  mirrored: true
imitation:
  samples_per_round: 70000
  validation_samples: 2500
  shard_samples: 2500
  expert_share: 0.15
training:
  batch_size: 384
  final_epochs: 5
