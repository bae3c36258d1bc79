find_package(Protobuf REQUIRED CONFIG)
find_package(ONNX REQUIRED CONFIG)

eyas_library(learn PUBLIC eyas::runtime eyas::sim PRIVATE ONNX::onnx_proto protobuf::libprotobuf)
