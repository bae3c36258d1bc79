find_package(embree 4 REQUIRED CONFIG)
find_package(HWY REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)

eyas_library(sim PUBLIC eyas::io PRIVATE embree hwy::hwy TBB::tbb)
target_compile_options(eyas_sim PRIVATE -O3 -fno-trapping-math)
if(EYAS_SANITIZE_THREADS)
  set_source_files_properties(threads.cpp PROPERTIES
    COMPILE_DEFINITIONS EYAS_SANITIZE_THREADS COMPILE_OPTIONS -fno-sanitize=thread)
endif()
