cmake_minimum_required(VERSION 3.25)
if(SKBUILD AND NOT DEFINED ENV{CONDA_PREFIX})
  message(FATAL_ERROR "Activate the environment of environment.yml first; see docs/install.md")
endif()
project(eyas VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)

option(EYAS_SANITIZE_THREADS "Build for `./check threads`")
if(EYAS_SANITIZE_THREADS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG -fsanitize=thread -Wno-tsan")
endif()

include(cmake/install.cmake)
include(cmake/targets.cmake)
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Eigen3 3.4 REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(yaml-cpp REQUIRED CONFIG)

# A folder includes only the folders before it.
foreach(folder core runtime bus io sim report identify learn train robots pipeline cli)
  add_subdirectory(src/eyas/${folder})
endforeach()

add_subdirectory(python)

eyas_install(eyas TARGET eyas HEADERS ${CMAKE_INSTALL_INCLUDEDIR}
  PUBLIC Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp
  PACKAGES Eigen3 fmt nlohmann_json yaml-cpp)
if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
endif()
set_target_properties(eyas _native PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS eyas COMPONENT program)

option(BUILD_TESTING "Offer the tests and the benchmarks" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
