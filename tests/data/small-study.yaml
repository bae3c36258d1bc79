question: Do two cells share their shards without a race?
recipe: quadrotor-smoke
seeds: [0, 1]
set: {imitation.samples_per_round: 300, imitation.validation_samples: 100, evaluation.episodes: 2}
variants:
  dagger: {imitation.method: dagger}
  hg-dagger: {imitation.method: hg-dagger}
