# shellcheck shell=bash
# Shared by ./eyas and ./check, which set $root to the checkout before they source it.

cache=${EYAS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/eyas}
variant=${EYAS_CUDA:+-cuda}
environment=$cache/env$variant
build=${root:?}/build$variant
jobs=${EYAS_JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf 'eyas: %s\n' "$*" >&2; }

# Prints a conda-compatible package manager, downloading micromamba if there is none.
package_manager() {
  local name platform
  for name in micromamba mamba conda "$cache/micromamba"; do
    command -v "$name" && return
  done
  case $(uname -sm) in
    "Linux x86_64") platform=linux-64 ;;
    "Linux aarch64") platform=linux-aarch64 ;;
    "Darwin arm64") platform=osx-arm64 ;;
    "Darwin x86_64") platform=osx-64 ;;
    *) say "no micromamba is made for $(uname -sm)" && return 1 ;;
  esac
  local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform
  say "found no micromamba, mamba or conda on PATH; downloading $url"
  curl -fsSL -o "$cache/micromamba.part" "$url" || return
  chmod +x "$cache/micromamba.part"
  mv "$cache/micromamba.part" "$cache/micromamba"
  echo "$cache/micromamba"
}

# Prints environment.yml, in which the CUDA variant has another build of LibTorch.
dependencies() { sed "${variant:+s/=cpu_mkl/=cuda*_mkl/}" "$root/environment.yml"; }

# Creates or updates the environment when its dependencies differ from those it was made from.
prepare_environment() {
  if ! dependencies | cmp -s - "$environment/environment.yml"; then
    mkdir -p "$cache"
    local manager file=$cache/environment$variant.yml command=(env create --yes)
    manager=$(package_manager)
    if [[ -d $environment/conda-meta ]]; then
      command=(install --yes)
      [[ $manager == *mamba ]] || command=(env update)
    fi
    say "installing dependencies into $environment"
    dependencies >"$file"
    "$manager" "${command[@]}" --quiet --prefix "$environment" --file "$file" >&2
    mv "$file" "$environment/environment.yml"
  fi
}

in_environment() {
  PATH=$environment/bin:$PATH CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root "$@"
}

configure() {
  prepare_environment
  [[ -f $build/build.ninja ]] && return
  say "configuring $build"
  in_environment cmake -S "$root" -B "$build" -G Ninja --log-level=ERROR \
    -DCMAKE_PREFIX_PATH="$environment" -DCMAKE_CXX_COMPILER="$environment/bin/c++" \
    -DCMAKE_C_COMPILER="$environment/bin/cc" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    ${cmake_options+"${cmake_options[@]}"} >&2
}

# Builds the given targets, and says nothing when they are fresh.
build_targets() {
  configure
  in_environment ninja -C "$build" -j "$jobs" "$@" |
    awk '!/^ninja: (Entering|no work)|Re-checking globbed/ { print; fflush() }' >&2
}
