# A Duckiebot that goes from a camera frame straight to its wheels' duties. The controller that
# knows the true pose teaches it, by DAgger.
base: duckiebot
onboard:
  action: wheels
  speed_range_mps: [0.15, 0.45]
imitation:
  method: dagger
  rounds: 4
  samples_per_round: 30000
training:
  epochs: 1.25
  final_epochs: 3
