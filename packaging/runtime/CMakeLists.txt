# The small library that runs a policy on a robot. It needs only Eigen and ONNX Runtime.
cmake_minimum_required(VERSION 3.25)
file(STRINGS ../../CMakeLists.txt declaration REGEX "^project")
string(REGEX MATCH "[0-9.]+" version "${declaration}")
project(eyas-runtime VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(../../cmake/install.cmake)
include(../../cmake/targets.cmake)
find_package(Eigen3 REQUIRED CONFIG)

cmake_path(SET sources NORMALIZE ${PROJECT_SOURCE_DIR}/../../src)
include_directories(${sources})
file(GLOB onboard RELATIVE ${sources}/eyas ${sources}/eyas/robots/*/onboard)
foreach(folder core runtime bus ${onboard})
  add_subdirectory(${sources}/eyas/${folder} ${folder})
endforeach()

eyas_install(eyas-runtime TARGET runtime HEADERS ${CMAKE_INSTALL_INCLUDEDIR}/eyas-runtime
  PUBLIC Eigen3::Eigen PACKAGES Eigen3)
