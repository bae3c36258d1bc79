question: On the same samples and steps, does MobileNetV3 or its pretraining beat the small CNN?
recipe: quadrotor-reduced
seeds: [0, 1, 2]
set:
  imitation: {method: cloning, rounds: 1, samples_per_round: 20000, validation_episodes: 20}
  training: {final_epochs: 1.5, batch_size: 64}
  evaluation.episodes: 100
variants:
  cnn: {network.backbone: cnn}
  mobilenet-scratch: {network.backbone: mobilenet, network.pretrained: "", training.learning_rate: 0.0005}
  mobilenet-imagenet: {network.backbone: mobilenet, training.learning_rate: 0.0005}
