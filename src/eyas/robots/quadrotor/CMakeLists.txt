add_subdirectory(onboard)
eyas_library(quadrotor FOLDERS experts worlds PUBLIC eyas::onboard eyas::robots)
