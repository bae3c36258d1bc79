eyas_library(built_in PUBLIC eyas::robots PRIVATE eyas::blimp eyas::duckiebot eyas::quadrotor)
