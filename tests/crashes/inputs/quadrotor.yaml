# These recipes are as small as still passes through every stage.
base: quadrotor-smoke
imitation:
  samples_per_round: 600
  shard_samples: 150
  validation_samples: 150
  validation_episodes: 1
training: {batch_size: 16}
rl:
  steps: 1500
  validations: 2
  validation_episodes: 1
  critic_layers: [16]
  critic_steps: 200
  ppo: {environments: 4, horizon: 16, batch_size: 32, epochs: 1}
  sac: {environments: 8, batch_size: 8, warm_up_steps: 100}
evaluation: {episodes: 2}
report: {worlds: [blocks], speeds_mps: [5]}
