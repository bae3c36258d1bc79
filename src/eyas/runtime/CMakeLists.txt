find_library(ONNXRUNTIME_LIBRARY onnxruntime REQUIRED)
find_path(ONNXRUNTIME_INCLUDE onnxruntime_cxx_api.h
  PATH_SUFFIXES onnxruntime/core/session onnxruntime REQUIRED)

eyas_library(runtime ONBOARD PUBLIC eyas::core PRIVATE ${ONNXRUNTIME_LIBRARY})
target_include_directories(eyas_runtime SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE})
