question: Does a policy distilled from the perception-aware expert keep more in view?
recipe: quadrotor-perception
seeds: [0, 1, 2]
set:
  imitation: {rounds: 2, samples_per_round: 8000, shard_samples: 2000, validation_samples: 1000, validation_episodes: 10}
  evaluation.episodes: 100
variants:
  kinodynamic: {expert: kinodynamic}
  perception-aware: {expert: perception-aware}
