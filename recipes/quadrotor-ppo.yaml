# The forest at about 3 m/s, learned from rewards alone, by a smaller network.
base: quadrotor
method: ppo
onboard:
  speed_range_mps: [2, 4]
network:
  channels: [16, 32]
  planning_layers: [128, 128]
rl:
  steps: 1500000
  spread: 0.15
report:
  worlds: [forest, dense-forest]
  speeds_mps: [3]
