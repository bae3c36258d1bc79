# The forest at about 3 m/s, learned from rewards alone, by a smaller network.
robot: quadrotor
method: ppo
onboard:
  speed_range_mps: [2, 4]
network:
  channels: [16, 32]
  planning_layers: [128, 128]
rl:
  steps: 2000000
  discount: 0.95
  spread: 0.1
  ppo: {epochs: 2, learning_rate: 0.002, gae_lambda: 0.85}
report:
  worlds: [forest, dense-forest]
  speeds_mps: [3]
