find_package(assimp REQUIRED CONFIG)
find_package(BZip2 REQUIRED)
find_package(libjpeg-turbo REQUIRED CONFIG)
find_package(liblzf REQUIRED CONFIG)
find_package(libzip REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(yaml-cpp REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED CONFIG)
find_library(lz4_library lz4 REQUIRED)

eyas_library(io
  FOLDERS logs maps
  PUBLIC eyas::bus fmt::fmt nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp
  PRIVATE libzip::zip PNG::PNG)

target_link_libraries(eyas_io PRIVATE
  assimp::assimp BZip2::BZip2 libjpeg-turbo::turbojpeg liblzf::liblzf
  ${lz4_library} ${SQLite3_LIBRARIES} ZLIB::ZLIB zstd::libzstd_shared)
eyas_embed(eyas_io message_files logs/common.msg)
