question: Does the mean of squared errors train one trajectory better than their sum?
recipe: quadrotor-reduced
seeds: [0, 1, 2]
set: {imitation.method: cloning, network.scored: false}
variants:
  mse: {training.loss: mse}
  sse: {training.loss: sse}
