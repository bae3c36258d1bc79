#!/usr/bin/env bash
# packaging/check.sh [pip] [conda]   installs the latest commit outside the checkout, each way, and
#                                    uses it from an empty directory.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

prepare_environment
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Given a name and a PATH, runs the smoke recipe by the `eyas` there, and scores it by the `python`.
try_out() {
  mkdir "$scratch/try-$1"
  cd "$scratch/try-$1"
  PATH=$2 eyas run quadrotor-smoke
  grep -q Plotly runs/latest/report.html
  PATH=$2 python -c '
import eyas, gymnasium
gymnasium.make("eyas/quadrotor-v0").reset()
assert eyas.evaluate(eyas.resume("runs/latest").policy, episodes=8)["successes"] > 0'
}

# Given an example and a prefix, builds the one against the other alone.
build_example() {
  cp -r "$root/examples/$1" "$scratch/$1"
  in_environment cmake -S "$scratch/$1" -B "$scratch/$1/build" -G Ninja -DCMAKE_PREFIX_PATH="$2"
  in_environment cmake --build "$scratch/$1/build"
}

check_pip() {
  # pip clones into TMPDIR, so the cache sees the same relative paths as in the checkout.
  in_environment env CONDA_PREFIX="$environment" TMPDIR="$scratch" CCACHE_BASEDIR="$scratch" \
    CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_BUILD_PARALLEL_LEVEL="$jobs" \
    pip install --no-cache-dir --ignore-installed --no-deps --prefix "$scratch/pip" \
    "git+file://$root@$(git -C "$root" rev-parse HEAD)"
  local packages=("$scratch"/pip/lib/python3.*/site-packages)
  PYTHONPATH=${packages[0]} try_out pip "$scratch/pip/bin:$environment/bin"
}

check_conda() {
  local name channel=$cache/channel
  rm -rf "$channel"
  "$root/packaging/conda.sh" "$channel"
  for name in eyas eyas-runtime; do
    "$(package_manager)" create --yes --prefix "$scratch/$name" --override-channels \
      --channel "file://$channel" --channel conda-forge "$name"
  done
  try_out conda "$scratch/eyas/bin"
  build_example boat "$scratch/eyas"
  "$scratch/boat/build/boat" evaluate boat:helmsman
  [[ ! -e $scratch/eyas-runtime/lib/libtorch.so ]]
  build_example runtime "$scratch/eyas-runtime"
  "$scratch/runtime/build/act" runs/latest/policy.onnx
}

(($#)) || set -- pip conda
for way in "$@"; do
  case $way in
    pip) check_pip ;;
    conda) check_conda ;;
    *) say "'$way' is neither pip nor conda" && exit 2 ;;
  esac
  say "the $way package works"
done
