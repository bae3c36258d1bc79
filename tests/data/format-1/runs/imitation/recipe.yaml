format: 1                          # The version of this file's layout
robot: quadrotor                   # Which robot learns
seed: 0                            # Of all that is random in learning
method: imitation                  # From an expert, or from rewards as `rl` says (imitation, ppo, sac, search)
expert: lattice                    # The teacher (lattice, kinodynamic, perception-aware, ros)
simulator: eyas                    # Where it flies (eyas, airsim)
world: forest                      # A scene file, a map, or a built-in world (forest, dense-forest, blocks)
tasks: ""                          # A CSV file of starts and goals to evaluate on

map:
  voxel_m: 0                       # Voxel size of a mesh or cloud; 0 chooses from 0.1 to 1 m
  scale: 1                         # Metres per unit of the file, such as 0.001
  up: auto                         # The file's axis that points up (auto, x, y, z, -x, -y, -z)
  shift_m: [0, 0, 0]               # Added to every position
  margin_m: 0                      # Free space added at the sides and on top
  solid: true                      # Fill the inside of closed meshes
  binvox: auto                     # Which kind a binvox file is (auto, standard, airsim)

speed_mps: 3                       # The speed to evaluate at
conditions: standard               # real-camera has other defaults: 79 degrees, 0 beyond 6 m, 100 ms, 1% drift (standard, real-camera)
mass_error: 0.1                    # The true mass is off by up to this share
odometry_drift: 0                  # Share of the distance flown
hover_s: 0                         # How long a flight goes on after it arrives
landmarks_m: []                    # x, y and z of each place to keep in view
model: ""                          # A folder from `eyas identify`, which replaces `airframe`

onboard:
  action: manoeuvre                # Five numbers, a flattened B-spline, or that and a heading (manoeuvre, spline, spline-yaw)
  state: course                    # thesis is position, velocity, orientation and goal (course, thesis)
  view_width: 8                    # Cells across the network's picture
  view_height: 8                   # Cells down it
  speed_range_mps: [0.5, 10]       # The speeds that the policy learns
  timeout_s: 0.35                  # Older depth or odometry makes it brake

airframe:
  mass_kg: 0.5                     # Take-off mass
  inertia_kgm2: [0.00264, 0.00264, 0.00496] # About the body's x, y and z
  arm_m: 0.125                     # From the centre to each rotor, in an X
  thrust_n_per_rpm2: 5.55e-08      # Of one rotor
  torque_per_thrust_m: 0.0208      # A rotor's yaw torque
  motor_lag_s: 0.05                # Time constant of rotor speed
  drag_per_s: 0.15                 # Deceleration over speed
  rotor_range_rpm: [1500, 7500]    # Slowest and fastest
  radius_m: 0.22                   # Of the sphere that must touch nothing

gains:
  kx: [0, 0, 0]                    # On position. Any gain left at 0 is derived from the airframe
  kv: [0, 0, 0]                    # On velocity
  ki: [0, 0, 0]                    # On the integral of position
  kr: [0, 0, 0]                    # On attitude
  kom: [0, 0, 0]                   # On body rates
  tilt_limit_deg: 62               # Greatest tilt that is asked for

camera:
  calibration: ""                  # A ROS camera_info file, which replaces height, fov_deg, pixel_aspect and centre
  width: 64                        # Pixels rendered across
  height: 48                       # Pixels rendered down
  fov_deg: 90                      # Horizontal field of view
  pixel_aspect: 1                  # fy over fx
  centre: [0.5, 0.5]               # Principal point, as shares of width and height
  position_m: [0, 0, 0]            # On the body: forward, left, up
  rpy_deg: [0, 0, 0]               # On the body; a positive pitch looks down
  rate_hz: 15                      # Images, and so plans, each second
  latency_s: 0.033                 # From image to command
  min_range_m: 0.1                 # Anything nearer gives no reading
  range_m: 12                      # Greatest depth
  far_is_zero: false               # Beyond its range it gives 0, rather than +Inf
  noise_per_m: 0.005               # Depth noise is this times depth squared
  missing: 0.05                    # Share of pixels with no reading
  edge_missing: 0                  # Chance of no reading beside an edge
  holes: 0                         # Mean number of patches with no reading in an image

randomise:
  clutter: 0.8                     # Share of training flights in random clutter, not in `world`
  airframe: 0.25                   # Spread of inertia, lag and drag; half of it for mass
  camera: 0.6                      # Share of training flights with another camera
  start: 0.5                       # Share that start turned aside, and moving if there is room

reward:
  progress: 0.1                    # For a step toward the goal at the commanded speed
  nearness: 0.15                   # Lost in a step that all but touches something
  failure: 3                       # Lost by failing
  success: 3                       # For arriving

lattice:
  margin_m: 0.65                   # The gap below which obstacles cost
  touch_m: 0.09                    # The gap below which slow flight counts partly as touching
  nearness_weight: 1.4             # Of narrow gaps. Stopping costs 1
  collision_weight: 8              # Of touching
  detour_weight: 0.5               # Of heading away from the goal
  effort_weight: 0.002             # Of squared sideways acceleration

kinodynamic:
  map: depth                       # What it plans on: its own depth images, or the true scene (depth, scene)
  voxel_m: 0.15                    # Of the local map, which reaches 57 voxels each way
  range_m: 7                       # Depth beyond this is not mapped
  acceleration_mps2: 6             # The limit of a plan
  margin_m: 0.55                   # The gap below which obstacles cost
  nearness_weight: 30              # Of the squared shortfall
  jerk_weight: 0.003               # Of squared jerk

perception:
  path_weight: 10                  # Of the next second's path leaving the view
  landmark_weight: 10              # Of a landmark leaving it
  margin_deg: 15                   # How far inside its edges they are kept

planner:
  command: ""                      # A line of the shell that starts it. It needs --trust
  twist_frame: world               # Of the odometry's linear velocity (body, world)
  topics:
    depth: depth/image_raw         # Of the depth images
    camera_info: depth/camera_info # Of their calibration
    odometry: odom                 # Of the odometry
    goal: /waypoint_generator/waypoints # Of the goal
    trajectory: /planning/bspline  # Fast-Planner's or EGO-Planner's Bspline
  goal_message: path               # geometry_msgs/PoseStamped or nav_msgs/Path (pose, path)
  shift_m: [0, 0, 0]               # Added to every position that it is told
  camera:
    width: 160                     # Of its own camera, which has no noise
    height: 120                    # Pixels down
    fov_deg: 79                    # Horizontal field of view
  step_s: 0.02                     # The longest step of its clock
  warm_up_s: 1.5                   # Of images, before it is given the goal
  timeout_s: 20                    # Real time to start in, or to think for a step
  tolerance_m: 0.3                 # A label that starts further off is dropped
  tolerance_mps: 0.6               # Likewise, in velocity

airsim:
  host: 127.0.0.1                  # Another machine than this needs --trust
  port: 41451                      # AirSim's ApiServerPort
  vehicle: ""                      # Empty for the first
  camera: front_center             # The name of the depth camera
  hover_throttle: 0.587            # The vehicle's weight over its full thrust
  control_rate_hz: 60              # Steps in a simulated second
  map_centre_m: [0, 0, 2]          # Of its voxel grid: north, west, up
  map_size_m: [60, 60, 6]          # In whole metres
  voxel_m: 0.25                    # Of that grid
  timeout_s: 120                   # For an answer

network:
  backbone: cnn                    # A small CNN, or MobileNetV3-small (cnn, mobilenet)
  pretrained: timm/mobilenetv3_small_100.lamb_in1k # MobileNet's weights on Hugging Face; empty starts from scratch
  pretrained_file: ""              # Or the same as a safetensors file
  channels: [2]                    # Of each convolution in the CNN
  kernels: [4]                     # Their sizes
  strides: [4]                     # Their strides
  state_layers: [4]                # Sizes in the state's perceptron
  planning_layers: [4]             # Sizes in the planning perceptron
  scored: true                     # Propose and score a trajectory for each anchor, not just one

report:
  worlds: []                       # Compared beside `world`, if that is built in (forest, dense-forest, blocks)
  speeds_mps: [7]                  # Compared beside `speed_mps`, where the policy's range allows

imitation:
  method: dagger                   # After the first round, which is cloning (cloning, dagger, hg-dagger, eil, mega-dagger)
  rounds: 2                        # Of collecting and then training
  samples_per_round: 16            # Labels from the expert
  shard_samples: 1000              # Labels in each npz file
  validation_samples: 4            # From separate worlds
  validation_episodes: 30          # Flown after each round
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
  batch_size: 4                    # Samples in a gradient step
  epochs: 1                        # Passes over all data so far, in each round
  final_epochs: 2                  # Passes in the last round
  schedule: restarts               # One cosine decay for each round, one for all, or none (restarts, cosine, constant)
  learning_rate: 0.007             # At its peak
  weight_decay: 0.05               # Decoupled, as in AdamW
  loss: mse                        # Mean or sum of squared errors, or mean absolute error (mse, sse, mae)
  temperature: 0.1                 # Softens the expert's costs into target scores
  regret_weight: 1                 # Of the expected cost of the scores' choice
  candidate_weight: 1              # Of the error in the actions

rl:
  steps: 1000000                   # To play, in all environments together
  discount: 0.97                   # Of a reward, for each step that it lies ahead
  spread: 0.3                      # Of the noise on actions, at first
  critic_layers: [128, 128]        # Sizes in the critic's perceptron
  normalise: true                  # Scale observations and rewards by running statistics
  imitate_first: false             # Start from a policy that `imitation` learns
  critic_steps: 20000              # For so many steps a trained policy is left alone, while its critic learns
  validations: 10                  # How often success is measured
  validation_episodes: 100         # Each time
  ppo:
    environments: 64               # Episodes played side by side
    horizon: 64                    # Steps that each plays between updates
    batch_size: 256                # Samples in a gradient step
    epochs: 3                      # Passes over each rollout
    learning_rate: 0.001           # Of Adam, at first
    anneal: true                   # Whether it falls evenly to 0
    gae_lambda: 0.9                # From trusting the critic, 0, to the rewards, 1
    clip: 0.2                      # How far an update may change a probability, as a share
    entropy_weight: 0.003          # Keeps the policy exploring
    max_gradient_norm: 0.5         # Longer gradients are shortened
  sac:
    environments: 16               # Episodes played side by side
    updates: 1                     # Gradient steps after each has played one step
    batch_size: 256                # Samples in a gradient step
    capacity: 200000               # Steps that the replay buffer holds
    warm_up_steps: 2000            # Played before the first update
    learning_rate: 0.001           # Of Adam
    target_rate: 0.005             # At which the target follows the critic
    temperature: 0.05              # The weight of entropy at first
    entropy: -1                    # What that weight then steers for, for each number in an action
  search:
    scenarios: 10                  # The fixed episodes on which policies are compared
    population: 12                 # Policies tried in each generation
    restraint: 0.001               # Return lost for moving a weight by its first spread, squared

evaluation:
  episodes: 1                      # In each cell; 0 means every listed task, or else 100
  seed: 0                          # Of the worlds, which no seed trains on
  record: false                    # `evaluate --out` also writes each episode as MCAP
