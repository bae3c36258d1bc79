eyas_library(bus ONBOARD PUBLIC eyas::runtime)
