find_path(ASIO_INCLUDE asio.hpp REQUIRED)
find_path(MSGPACK_INCLUDE msgpack.hpp REQUIRED)
find_package(HWY REQUIRED CONFIG)
find_package(NLopt REQUIRED CONFIG)

add_subdirectory(onboard)
eyas_library(quadrotor FOLDERS airsim experts figures ros worlds PUBLIC eyas::onboard eyas::robots
  PRIVATE hwy::hwy NLopt::nlopt)
# The warning is a false one, which GCC finds in nlohmann_json.
set_source_files_properties(airsim/inbox.cpp airsim/rpc.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-free-nonheap-object)
target_include_directories(eyas_quadrotor SYSTEM PRIVATE ${ASIO_INCLUDE} ${MSGPACK_INCLUDE})
