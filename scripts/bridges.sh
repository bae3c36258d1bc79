# shellcheck shell=bash
# `./check bridges`. ROS 1 and Cyclone DDS come from Debian 12, and so does the compiler that builds
# the bridges, as a robot's own would. Sourced after setup.sh.

bridges=${build:?}/bridges
bridges_venv=${cache:?}/bridges

install_debian_packages() {
  local packages=(
    g++ pkg-config iproute2 libeigen3-dev libturbojpeg0-dev libroscpp-dev cyclonedds-dev
    libfastrtps-dev rosout rospack-tools python3-{roslaunch,rosmaster,rospy,venv,pytest,numpy,pil}
    python3-{std,geometry,sensor,nav,tf2,rosgraph}-msgs
  )
  dpkg --status "${packages[@]}" &>/dev/null && return
  say "installing ROS 1 and two DDS libraries with apt"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "${packages[@]}" >/dev/null
}

# ONNX Runtime is the environment's, which needs the environment's newer C++ library.
build_bridges() {
  prepare_environment
  install_debian_packages
  local lib=${environment:?}/lib
  [[ -f $bridges/build.ninja ]] ||
    PATH=/usr/bin:/bin "$environment/bin/cmake" -S "${root:?}/bridges" -B "$bridges" -G Ninja \
      --log-level=ERROR -DCMAKE_MAKE_PROGRAM="$environment/bin/ninja" -DEYAS_BRIDGE_TESTS=ON \
      -DCMAKE_IGNORE_PREFIX_PATH="$environment" -DCMAKE_SKIP_RPATH=ON -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$lib" \
      -DONNXRUNTIME_LIBRARY="$lib/libonnxruntime.so" -DCMAKE_CXX_STANDARD_LIBRARIES="$lib/libstdc++.so.6" \
      -DONNXRUNTIME_INCLUDE="$environment/include/onnxruntime/core/session" >&2
  PATH=/usr/bin:/bin "$environment/bin/ninja" -C "$bridges" --quiet \
    -j "${EYAS_JOBS:-$(getconf _NPROCESSORS_ONLN)}" >&2
}

# AirSim's client imports NumPy and its RPC library as it is built, and asks for an OpenCV that only
# its image files need.
install_python_peers() {
  local requirements=$root/tests/bridges/requirements.txt
  cmp -s "$requirements" "$bridges_venv/requirements.txt" && return
  say "installing AirSim's client and two readers of MCAP into $bridges_venv"
  /usr/bin/python3 -m venv --clear --system-site-packages "$bridges_venv"
  "$bridges_venv/bin/pip" install --quiet --requirement "$requirements"
  "$bridges_venv/bin/pip" install --quiet --no-deps --no-build-isolation airsim==1.8.1
  cp "$requirements" "$bridges_venv"
}

# ROS and DDS listen on every interface, so here there is only loopback. No process outlives this.
isolated() {
  local unshare=(unshare --net --pid --fork --kill-child --mount-proc)
  ((EUID == 0)) || unshare+=(--map-root-user)
  PATH=$bridges/eyas:$build:$bridges/tests:/usr/sbin:/usr/bin:/sbin:/bin ROS_PACKAGE_PATH=$bridges \
    PYTHONDONTWRITEBYTECODE=1 "${unshare[@]}" sh -c \
    'ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo && "$@"; exit $?' sh "$@"
}

check_bridges() {
  build_bridges
  [[ ${1:-} == build ]] && return
  install_python_peers
  build_targets eyas
  if [[ ${1:-} == bench ]]; then
    build_targets bench_node
    isolated "$bridges_venv/bin/python" "$root/tests/bridges/measure.py" "${@:2}"
    return
  fi
  isolated "$bridges_venv/bin/python" -m pytest --quiet -p no:cacheprovider -c /dev/null \
    --rootdir "$root" "$root/tests/bridges" "$@"
  (($#)) || find "$root"/{bridges,tests/bridges} -name '*.cpp' -print0 | tidy "$bridges"
}
