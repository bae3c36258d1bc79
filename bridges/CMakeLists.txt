# What runs on a robot, as a project of its own: the onboard code, and a node for each middleware
# that is found. It needs a C++17 compiler, Eigen and ONNX Runtime.
cmake_minimum_required(VERSION 3.16)
project(eyas_bridges LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi -fno-math-errno)

# The folder of the programs is also the ROS package `eyas`.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/eyas)

include(../cmake/targets.cmake)
include_directories(../src)
find_package(Eigen3 3.3 REQUIRED CONFIG)

foreach(folder core runtime bus robots/quadrotor/onboard robots/duckiebot/onboard robots/blimp/onboard)
  add_subdirectory(../src/eyas/${folder} libraries/${folder})
endforeach()

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(turbojpeg IMPORTED_TARGET libturbojpeg)
endif()
if(NOT turbojpeg_FOUND)
  message(WARNING "Without TurboJPEG only the onboard libraries are built, and no node")
  return()
endif()
find_package(Threads REQUIRED)
add_library(eyas_program STATIC program.cpp nodes/blimp.cpp nodes/duckiebot.cpp ../src/eyas/io/jpeg.cpp)
target_include_directories(eyas_program PUBLIC .)
target_link_libraries(eyas_program PUBLIC eyas::bus
  PRIVATE eyas::onboard eyas::blimp_onboard eyas::duckiebot_onboard PkgConfig::turbojpeg Threads::Threads)

pkg_check_modules(roscpp IMPORTED_TARGET roscpp)
if(roscpp_FOUND)
  add_executable(eyas_ros1 ros1/main.cpp)
  target_link_libraries(eyas_ros1 PRIVATE eyas_program PkgConfig::roscpp)
  get_filename_component(EYAS_LAUNCHER ../eyas ABSOLUTE)
  configure_file(ros1/simulator eyas/simulator @ONLY)
  foreach(file package.xml launch/ego.launch launch/fly.launch launch/simulator.launch rviz/eyas.rviz)
    configure_file(ros1/${file} eyas/${file} COPYONLY)
  endforeach()
endif()

find_package(CycloneDDS 0.10 CONFIG QUIET)
if(CycloneDDS_FOUND)
  add_executable(eyas_ros2 ros2/main.cpp ros2/raw_type.cpp)
  target_link_libraries(eyas_ros2 PRIVATE eyas_program CycloneDDS::ddsc)
endif()

option(EYAS_BRIDGE_TESTS "Build the peers that the tests of the bridges talk to" OFF)
if(EYAS_BRIDGE_TESTS)
  add_subdirectory(../tests/bridges tests)
endif()
