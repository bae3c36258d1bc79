set(BLA_VENDOR Generic)
find_package(LAPACK REQUIRED)
find_package(Ceres 2.2 REQUIRED CONFIG)
find_package(HWY REQUIRED CONFIG)

eyas_library(identify FOLDERS gp logs PUBLIC eyas::sim PRIVATE Ceres::ceres hwy::hwy LAPACK::LAPACK)
