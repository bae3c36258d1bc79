eyas_library(onboard ONBOARD PUBLIC eyas::runtime)
target_compile_options(eyas_onboard PRIVATE -O3 -fopenmp-simd -fno-trapping-math)
