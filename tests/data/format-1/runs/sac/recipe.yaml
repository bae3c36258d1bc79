format: 1                          # The version of this file's layout
robot: blimp                       # Which robot learns
seed: 0                            # Of all that is random in learning
method: sac                        # From an expert, or from rewards as `rl` says (imitation, ppo, sac, search)
model: ""                          # A folder from `eyas identify`; without one, the stand-in is flown
learn_on: enhanced                 # Which of the identified models (enhanced, physics, gp)
task: yaw                          # Turn to a heading, fly to a point, or keep station in a draught (yaw, waypoint, hold)
draught_mps: 0.12                  # The strongest in `hold`; `waypoint` has a quarter of it

reward:
  error: 1                         # Lost in a second, for each radian or metre from the goal
  unsettled: 1                     # Lost in a second far from the goal, and half of it at the tolerance
  effort: 0.03                     # Lost in a second, times the action squared
  spin: 1                          # Lost in a second, times the turn rate squared, when the goal is a position

onboard:
  steers: heading                  # Follows from the task (heading, position)
  step_s: 0.25                     # Between commands. Follows from the model
  timeout_s: 0.5                   # An older pose stops the fans
  wiring:
    inputs: [fans, tilt, tail]     # This and the rest of the wiring follow from the model
    idle: [0, 0, 0]                # Each input's command for no thrust
    gain: [1, 0.3183098861837907, 1] # What full thrust or one radian adds to it
    lowest: [-1, -0.6111111111111112, -1] # Its least command
    highest: [1, 0.6111111111111112, 1] # Its greatest
    servo: [1, -1, -1]             # The input that turns its fans, from 0, or -1
    mixing: [1, 0, 0, 0, 1, 0, 0, 0, 1] # Its thrust for going forward, going up and turning left

controller:
  kind: network                    # A few parameters, those with a small network, or the baseline (switching, network, pid)
  layers: [4]                      # Sizes in that network

logging:
  excitation_s: 20                 # How long the first, open-loop flight lasts
  rounds: 0                        # Each after the first adds the controller's own flights; 0 learns on the stand-in itself
  flights: 10                      # How many it adds

imitation:
  method: dagger                   # After the first round, which is cloning (cloning, dagger, hg-dagger, eil, mega-dagger)
  rounds: 5                        # Of collecting and then training
  samples_per_round: 100000        # Labels from the expert
  shard_samples: 5000              # Labels in each npz file
  validation_samples: 10000        # From separate worlds
  validation_episodes: 200         # Flown after each round
  label_delay_steps: 0             # Makes training labels stale, as an experiment
  expert_share: 0.3                # dagger: the expert flies this share of steps, to the power of the round
  ensemble: 3                      # hg-dagger: networks whose disagreement is its doubt
  blamed_steps: 4                  # eil, mega-dagger: steps blamed for a takeover or an unsafe step
  gate:
    regret: 0.3                    # The expert takes over when the learner would lose more than this
    margin: 0.15                   # Or when the margin of safety, from 0 to 1, is less than this
    hold_steps: 4                  # It hands back after so many steps without either
  mega:
    lapses: [0.02, 0.05, 0.1]      # For each expert, the chance of a wrong label
    barrier_rate: 0.5              # A safe step loses at most this share of its margin
    similarity: 0.9                # The cosine above which observations coincide

training:
  device: cpu                      # Where gradient steps are taken (cpu, cuda)
  batch_size: 256                  # Samples in a gradient step
  epochs: 1.25                     # Passes over all data so far, in each round
  final_epochs: 3.5                # Passes in the last round
  schedule: restarts               # One cosine decay for each round, one for all, or none (restarts, cosine, constant)
  learning_rate: 0.007             # At its peak
  weight_decay: 0.05               # Decoupled, as in AdamW
  loss: mse                        # Mean or sum of squared errors, or mean absolute error (mse, sse, mae)
  temperature: 0.1                 # Softens the expert's costs into target scores
  regret_weight: 1                 # Of the expected cost of the scores' choice
  candidate_weight: 1              # Of the error in the actions

rl:
  steps: 2000                      # To play, in all environments together
  discount: 0.97                   # Of a reward, for each step that it lies ahead
  spread: 0.3                      # Of the noise on actions, at first
  critic_layers: [4]               # Sizes in the critic's perceptron
  normalise: true                  # Scale observations and rewards by running statistics
  imitate_first: false             # Start from a policy that `imitation` learns
  critic_steps: 10000              # For so many steps a trained policy is left alone, while its critic learns
  validations: 10                  # How often success is measured
  validation_episodes: 1           # Each time
  ppo:
    environments: 2                # Episodes played side by side
    horizon: 16                    # Steps that each plays between updates
    batch_size: 16                 # Samples in a gradient step
    epochs: 1                      # Passes over each rollout
    learning_rate: 0.001           # Of Adam, at first
    anneal: true                   # Whether it falls evenly to 0
    gae_lambda: 0.9                # From trusting the critic, 0, to the rewards, 1
    clip: 0.2                      # How far an update may change a probability, as a share
    entropy_weight: 0.003          # Keeps the policy exploring
    max_gradient_norm: 0.5         # Longer gradients are shortened
  sac:
    environments: 8                # Episodes played side by side
    updates: 1                     # Gradient steps after each has played one step
    batch_size: 4                  # Samples in a gradient step
    capacity: 32                   # Steps that the replay buffer holds
    warm_up_steps: 0               # Played before the first update
    learning_rate: 0.001           # Of Adam
    target_rate: 0.005             # At which the target follows the critic
    temperature: 0.05              # The weight of entropy at first
    entropy: -1                    # What that weight then steers for, for each number in an action
  search:
    scenarios: 1                   # The fixed episodes on which policies are compared
    population: 4                  # Policies tried in each generation
    restraint: 0.001               # Return lost for moving a weight by its first spread, squared

evaluation:
  episodes: 1                      # In each cell; 0 means every listed task, or else 100
  seed: 0                          # Of the worlds, which no seed trains on
  record: false                    # `evaluate --out` also writes each episode as MCAP
