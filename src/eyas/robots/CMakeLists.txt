eyas_library(robots PUBLIC eyas::identify eyas::learn eyas::report)

add_subdirectory(blimp)
add_subdirectory(duckiebot)
add_subdirectory(quadrotor)
add_subdirectory(built_in)
