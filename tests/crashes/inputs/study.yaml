recipe: quadrotor.yaml
seeds: [0, 1]
set: {imitation.samples_per_round: 150, training.final_epochs: 1}
variants:
  dagger: {}
  hg: {imitation.method: hg-dagger}
