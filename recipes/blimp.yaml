# Log the stand-in, identify it, and search for a controller on the model.
robot: blimp
method: search
rl:
  steps: 1200000
  validations: 5
  validation_episodes: 32
  critic_steps: 10000
