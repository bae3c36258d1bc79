eyas_library(core ONBOARD PUBLIC Eigen3::Eigen)
set_source_files_properties(colour_image.cpp PROPERTIES COMPILE_OPTIONS -O3)
