question: >-
  Does a policy that has seen only straight road manage curves, and one that has seen only the outer
  lane manage the inner? Each is fine-tuned on a ring, in a simulated look that is kept out of
  training and stands in for real frames, and is scored there.
recipe: duckiebot-reduced
seeds: [0, 1, 2]
variants:
  everything: {}
  straight-road:
    randomise.worlds: [straight]
    fine_tuning.labels: ""
  straight-then-outer-lane:
    randomise: {worlds: [straight], lane: outer}
  outer-lane:
    randomise: {worlds: [ring], lane: outer}
