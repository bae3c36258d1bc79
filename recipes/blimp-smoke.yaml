# Every stage of `blimp` in seconds, to try a set-up.
base: blimp
logging:
  excitation_s: 60
rl:
  steps: 10000
  validations: 2
  validation_episodes: 4
  search: {scenarios: 4, population: 8}
evaluation:
  episodes: 10
