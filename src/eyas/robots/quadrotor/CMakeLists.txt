find_path(ASIO_INCLUDE asio.hpp REQUIRED)
find_path(MSGPACK_INCLUDE msgpack.hpp REQUIRED)
find_package(NLopt REQUIRED CONFIG)

add_subdirectory(onboard)
eyas_library(quadrotor FOLDERS airsim experts figures ros worlds PUBLIC eyas::onboard eyas::robots
  PRIVATE NLopt::nlopt)
set_source_files_properties(airsim/rpc.cpp PROPERTIES COMPILE_DEFINITIONS MSGPACK_NO_BOOST)
target_include_directories(eyas_quadrotor SYSTEM PRIVATE ${ASIO_INCLUDE} ${MSGPACK_INCLUDE})
