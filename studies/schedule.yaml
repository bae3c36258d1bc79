question: Does cosine decay with restarts reach a lower validation loss than other schedules?
recipe: quadrotor-reduced
seeds: [0, 1, 2]
set: {imitation.method: cloning, network.scored: false}
variants:
  constant: {training.schedule: constant}
  cosine: {training.schedule: cosine}
  restarts: {training.schedule: restarts}
