add_subdirectory(onboard)
eyas_library(blimp PUBLIC eyas::robots eyas::blimp_onboard)
