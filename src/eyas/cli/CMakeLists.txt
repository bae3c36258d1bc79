find_package(CLI11 REQUIRED CONFIG)
find_package(indicators REQUIRED CONFIG)
find_package(MPI REQUIRED COMPONENTS C)

eyas_library(cli PUBLIC eyas::pipeline PRIVATE CLI11::CLI11 indicators::indicators MPI::MPI_C)

set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS EYAS_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0)

add_executable(eyas program/main.cpp)
target_link_libraries(eyas PRIVATE eyas::cli eyas::built_in)
