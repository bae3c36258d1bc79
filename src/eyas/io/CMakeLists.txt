find_package(libzip REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(yaml-cpp REQUIRED CONFIG)

eyas_library(io
  PUBLIC eyas::core fmt::fmt nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp
  PRIVATE libzip::zip PNG::PNG)
