question: What do stale labels cost? A step is one image at 15 Hz, and validation labels are never stale.
recipe: quadrotor-reduced
seeds: [0, 1, 2]
set: {imitation.method: cloning, network.scored: false}
variants:
  0ms: {imitation.label_delay_steps: 0}
  67ms: {imitation.label_delay_steps: 1}
  133ms: {imitation.label_delay_steps: 2}
  200ms: {imitation.label_delay_steps: 3}
