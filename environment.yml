name: eyas
channels: [conda-forge, nodefaults]
dependencies:
  # Build
  - gxx=15
  - cmake=4
  - ninja=1
  - ccache=4
  - clang-tools=22
  - clang-22=22
  # Learning
  - libtorch=2.14.1=cpu_mkl*
  - libonnx=1.22
  - onnxruntime-cpp=1.24.*=*cpu*
  # Numerics. Newer Ceres builds bring GPL SuiteSparse, hence its pin and Eigen's.
  - eigen=3.4
  - ceres-solver=2.2.*=cpulgpl*
  - liblapacke=3.11
  - nlopt=2.11
  - libhwy=1.4
  - tbb-devel=2023
  - embree=4
  # Files
  - yaml-cpp=0.8
  - nlohmann_json=3.12
  - fast_float=8
  - libzip=1.12
  - zstd=1.5
  - lz4-c=1.10
  - bzip2=1.0
  - liblzf=3.6
  - libsqlite=3
  - libpng=1.6
  - assimp=6
  - octomap=1.10
  # Interface
  - cli11=2.7
  - fmt=12
  - indicators=2.3
  - plotly=7
  - libcurl=8
  - python=3.12
  - numpy=2
  # Tests and lint
  - gtest=1.18
  - ruff
  - mypy
  - shellcheck
