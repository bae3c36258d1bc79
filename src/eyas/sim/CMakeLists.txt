find_package(embree 4 REQUIRED CONFIG)
find_package(HWY REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)

eyas_library(sim PUBLIC eyas::io PRIVATE embree hwy::hwy TBB::tbb)
target_compile_options(eyas_sim PRIVATE -O3 -fno-trapping-math)
