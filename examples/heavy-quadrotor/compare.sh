#!/usr/bin/env bash
# compare.sh OUT [OPTION...]
# Identifies a heavier, laggier, draggier quadrotor from its simulated logs and trains on the model.
# Then flies that policy, and one trained without the model, on the true airframe. Any options go to
# both trainings.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
eyas=$here/../../eyas
out=$1

heavy=(--set airframe.mass_kg=0.75 --set 'airframe.inertia_kgm2=[0.004,0.004,0.007]'
  --set airframe.motor_lag_s=0.09 --set airframe.drag_per_s=0.5)

"$eyas" evaluate quadrotor:lattice "${heavy[@]}" --set mass_error=0 --speed 5 --episodes 10 \
  --seed 1 --out "$out/logs"
logs=("$out"/logs/episodes/*.csv)
"$eyas" identify "$here/identify.yaml" --set "train=[$(IFS=, && echo "${logs[*]}")]" --out "$out/model"
"$eyas" run quadrotor "${@:2}" --set "model=$out/model" --out "$out/identified"
"$eyas" run quadrotor "${@:2}" --out "$out/default"

for cell in "forest 7" "forest 10" "dense-forest 5"; do
  read -r world speed <<<"$cell"
  for run in default identified; do
    echo "$run, $world at $speed m/s"
    "$eyas" evaluate "$out/$run/policy.onnx" "${heavy[@]}" --world "$world" --speed "$speed" \
      --episodes 300
  done
done
