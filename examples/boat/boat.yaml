# A boat needs far less data than the defaults, which suit a camera.
robot: boat
imitation: {rounds: 3, samples_per_round: 5000, shard_samples: 1000, validation_samples: 1000}
training: {batch_size: 64}
rl: {steps: 200000}
