# shellcheck shell=bash
# `./check fuzz`: libFuzzer under the address and undefined-behaviour sanitizers. Each parser's
# corpus, and any input that breaks it, stay in build/fuzz. Sourced after setup.sh.

check_fuzz() {
  local fuzz=${build:?}/fuzz names=(logs maps npz rpc safetensors) name
  [[ ${1:-all} == all ]] || names=("$1")
  prepare_environment
  [[ -f $fuzz/build.ninja ]] ||
    in_environment cmake -S "${root:?}/tests/fuzz" -B "$fuzz" -G Ninja --log-level=ERROR \
      -DCMAKE_PREFIX_PATH="${environment:?}" -DCMAKE_CXX_COMPILER="$environment/bin/clang++-22" \
      -DCMAKE_CXX_COMPILER_LAUNCHER=ccache >&2
  for name in "${names[@]}"; do
    in_environment ninja -C "$fuzz" --quiet -j "${jobs:?}" "fuzz_$name"
    say "fuzzing $name for ${2:-600} s"
    # The beginnings of real files are seeds too, where the public datasets are at hand.
    local corpora=("$fuzz/corpus/$name")
    [[ ! -d $root/../shared/data/$name ]] || corpora+=("$root/../shared/data/$name")
    "$fuzz/fuzz_$name" "${corpora[@]}" -artifact_prefix="$fuzz/$name-" \
      -max_total_time="${2:-600}" -max_len=16384 -timeout=10 -use_value_profile=1 -verbosity=0 \
      -entropic_scale_per_exec_time=1 -print_final_stats=1
  done
}
