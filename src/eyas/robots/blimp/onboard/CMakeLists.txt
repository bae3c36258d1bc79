eyas_library(blimp_onboard ONBOARD PUBLIC eyas::runtime)
