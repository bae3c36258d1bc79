find_package(NLopt REQUIRED CONFIG)

add_subdirectory(onboard)
eyas_library(quadrotor FOLDERS experts figures worlds PUBLIC eyas::onboard eyas::robots
  PRIVATE NLopt::nlopt)
