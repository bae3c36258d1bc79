# shellcheck shell=bash
# `./check threads`: the smoke recipes and the other threaded verbs under the thread sanitizer, in
# a build of their own. The first race ends it. Sourced after setup.sh.

check_threads() {
  local build=${build:?}/threads cmake_options=(-DEYAS_SANITIZE_THREADS=ON -DBUILD_TESTING=OFF)
  build_targets eyas
  local out=$build/out
  rm -rf "$out"
  export TSAN_OPTIONS="halt_on_error=1 suppressions='${root:?}/tests/support/not_our_threads.txt'"
  threaded() {
    say "eyas $*"
    "$build/eyas" "$@" --threads 4 >/dev/null
  }
  local few=(--set imitation.samples_per_round=1200 --set imitation.shard_samples=300
    --set imitation.validation_samples=300)
  local rewards=(--set rl.steps=2000 --set rl.validations=1 --set rl.validation_episodes=4)
  threaded run quadrotor-smoke "${few[@]}" --episodes 4 --out "$out/quadrotor"
  threaded run duckiebot-smoke "${few[@]}" --out "$out/duckiebot"
  threaded run blimp-smoke --out "$out/blimp"
  threaded train quadrotor-smoke "${rewards[@]}" --set method=ppo --out "$out/ppo"
  threaded train quadrotor-smoke "${rewards[@]}" --set method=sac --set rl.sac.batch_size=32 \
    --set rl.sac.warm_up_steps=1800 --out "$out/sac"
  threaded evaluate quadrotor:kinodynamic --set map.voxel_m=0.4 --episodes 4 \
    --world "$root/tests/data/two-trunks.yaml" --record --out "$out/voxels"
  threaded predict "$out/quadrotor" "$root"/tests/data/format-1/depth{,,,}
  threaded study "$root/tests/data/small-study.yaml" --out "$out/study"
  say "no race was found"
}
