find_package(CLI11 REQUIRED CONFIG)
find_package(indicators REQUIRED CONFIG)
find_package(MPI REQUIRED COMPONENTS C)

eyas_library(cli PUBLIC eyas::pipeline PRIVATE CLI11::CLI11 indicators::indicators ${CMAKE_DL_LIBS})

# MPI is loaded when it is needed, from where the other libraries are.
target_include_directories(eyas_cli SYSTEM PRIVATE ${MPI_C_INCLUDE_DIRS})
set_source_files_properties(mpi_ranks.cpp PROPERTIES
  COMPILE_DEFINITIONS EYAS_MPI_LIBRARY="libmpi${CMAKE_SHARED_LIBRARY_SUFFIX}")

set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS EYAS_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0)

add_executable(eyas program/main.cpp)
target_link_libraries(eyas PRIVATE eyas::cli eyas::built_in)
