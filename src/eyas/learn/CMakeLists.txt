find_package(CURL REQUIRED)
find_package(Protobuf REQUIRED CONFIG)
find_package(ONNX REQUIRED CONFIG)

eyas_library(learn
  PUBLIC eyas::runtime eyas::sim
  PRIVATE CURL::libcurl ONNX::onnx_proto protobuf::libprotobuf)
