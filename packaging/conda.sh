#!/usr/bin/env bash
# packaging/conda.sh CHANNEL [ARG...]   builds the conda packages of the latest commit into the
#                                       folder CHANNEL. ARGs go to rattler-build.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
channel=${1:?give a folder for the packages}

tool=$cache/rattler-build
[[ -d $tool/conda-meta ]] || "$(package_manager)" create --yes --quiet --prefix "$tool" \
  --override-channels --channel conda-forge rattler-build >&2

recipe=$(mktemp -d)
trap 'rm -rf "$recipe"' EXIT
git -C "$root" archive --prefix=source/ HEAD | tar -x -C "$recipe"
cd "$recipe/source"

# Prints, with commas between them, the packages of environment.yml that a sed address selects.
# rattler-build wants spaces around a version that a build string follows.
listed() {
  sed -n "$1 s/^  - \(.*\)/\"\1\"/p" environment.yml | sed 's/=\(.*\)=/ \1.* /; s/\*\.\*/*/' | paste -s -d , -
}

tools="\"\${{ compiler('c') }}\", \"\${{ compiler('cxx') }}\", \"\${{ stdlib('c') }}\""
sed -e "s/@VERSION@/$(sed -n 's/^project(eyas VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)/" \
  -e "s/@TOOLS@/$tools,$(listed '/- cmake=/,/- ccache=/')/" \
  -e "s/@LIBRARIES@/$(listed '/# Learning/,/# Tests/')/" \
  -e "s/@ONBOARD_LIBRARIES@/$(listed '/- eigen=/'),$(listed '/- onnxruntime-cpp=/')/" \
  packaging/recipe.yaml.in >../recipe.yaml
gcc=$(sed -n 's/^  - gxx=//p' environment.yml)

cd "$OLDPWD"
# Without a build id the paths repeat, and so a second build finds the first in the cache.
CCACHE_DIR=$cache/ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_BUILD_PARALLEL_LEVEL=$jobs \
  "$tool/bin/rattler-build" build --recipe "$recipe" --output-dir "$channel" --no-build-id \
  --channel conda-forge --env-isolation none --no-include-recipe \
  --variant "c_compiler_version=$gcc" --variant "cxx_compiler_version=$gcc" \
  --variant c_stdlib=sysroot --variant c_stdlib_version=2.28 "${@:2}"
