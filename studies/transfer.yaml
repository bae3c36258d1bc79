# With real frames: --set fine_tuning.labels=FIT.csv --set report.images=TEST.csv
question: >-
  What do randomisation, real frames and simulation each add? Unless real frames are given, a
  simulated look that is kept out of training stands in for them, and the figures are named
  held_out. Laps are always driven in that look.
recipe: duckiebot-reduced
seeds: [0, 1, 2]
variants:
  full: {}
  no-randomisation:
    randomise: {look: plain, camera: 0}
  no-real-data:
    fine_tuning.labels: ""
  no-simulation:
    imitation: {samples_per_round: 100, validation_samples: 100}
    fine_tuning: {from_scratch: true, rehearse: false, steps: 1000, learning_rate: 0.002}
