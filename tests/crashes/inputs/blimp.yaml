base: blimp-smoke
logging: {excitation_s: 20, rounds: 2, flights: 1}
rl: {steps: 3000, validation_episodes: 1, search: {scenarios: 2, population: 4}}
evaluation: {episodes: 2}
