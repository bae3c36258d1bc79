eyas_library(onboard ONBOARD FOLDERS node PUBLIC eyas::bus)
target_compile_options(eyas_onboard PRIVATE -O3 -fopenmp-simd -fno-trapping-math)
