eyas_library(robots PUBLIC eyas::learn eyas::report)

add_subdirectory(quadrotor)
