eyas_library(duckiebot_onboard ONBOARD PUBLIC eyas::runtime)
