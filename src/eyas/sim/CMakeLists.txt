find_package(embree 4 REQUIRED CONFIG)
find_package(HWY REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)

eyas_library(sim PUBLIC eyas::io PRIVATE embree hwy::hwy TBB::tbb)
