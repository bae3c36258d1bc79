# Each source file is Eyas' side of the case of the same name in cases/.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE eyas::identify eyas::quadrotor)
  add_dependencies(benchmarks bench_${name})
endforeach()
