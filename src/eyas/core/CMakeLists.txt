eyas_library(core ONBOARD PUBLIC Eigen3::Eigen)
