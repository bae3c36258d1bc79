question: What do an expert's labels and rewards each buy, in samples and in processor time?
recipe: quadrotor-ppo
seeds: [0, 1]
timed: true
set:
  world: dense-forest
  evaluation.episodes: 200
  imitation: {rounds: 4, samples_per_round: 50000, validation_samples: 2500, validation_episodes: 100}
  rl.validations: 8
variants:
  cloning: {method: imitation, imitation.method: cloning}
  dagger: {method: imitation}
  ppo: {method: ppo}
  sac:
    method: sac
    rl:
      steps: 200000
      discount: 0.92
      spread: 0.15
      sac: {batch_size: 128, target_rate: 0.03, entropy: -0.7, learning_rate: 0.0005, temperature: 0.02}
  dagger+ppo:
    method: ppo
    rl:
      imitate_first: true
      steps: 400000
      critic_steps: 40000
      spread: 0.05
      ppo: {learning_rate: 0.0001, entropy_weight: 0}
