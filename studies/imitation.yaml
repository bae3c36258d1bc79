question: Which method makes most of the same number of expert labels? MEGA-DAgger's experts are imperfect.
recipe: quadrotor-reduced
seeds: [0, 1, 2]
set: {imitation.samples_per_round: 4000, imitation.shard_samples: 2000}
variants:
  cloning: {imitation.method: cloning}
  dagger: {imitation.method: dagger}
  hg-dagger: {imitation.method: hg-dagger}
  eil: {imitation.method: eil}
  mega-dagger: {imitation.method: mega-dagger}
