eyas_library(blimp PUBLIC eyas::identify)
