# A project of its own, since it needs Clang and instruments the parsers. See scripts/fuzz.sh.
cmake_minimum_required(VERSION 3.25)
project(eyas_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -Wno-c23-extensions ${sanitizers})
add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION _GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})

cmake_path(SET source NORMALIZE ${PROJECT_SOURCE_DIR}/../../src)
include(${source}/../cmake/targets.cmake)
find_package(Eigen3 3.4 REQUIRED CONFIG)
include_directories(${source} ..)
include_directories(SYSTEM ${CMAKE_PREFIX_PATH}/include)
link_directories(${CMAKE_PREFIX_PATH}/lib)
link_libraries(Eigen3::Eigen fmt yaml-cpp)

# eyas_sources(TARGET pattern...) gives TARGET the files of src/eyas that match.
function(eyas_sources target)
  list(TRANSFORM ARGN PREPEND ${source}/eyas/)
  list(TRANSFORM ARGN APPEND .cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
endfunction()

add_library(common OBJECT main.cpp)
eyas_sources(common core/array core/text io/files io/folders)

# eyas_fuzzer(NAME SOURCES pattern... [LINK library...])
function(eyas_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(fuzz_${name} ${name}.cpp)
  eyas_sources(fuzz_${name} ${arg_SOURCES})
  target_link_libraries(fuzz_${name} PRIVATE common ${arg_LINK})
endfunction()

eyas_fuzzer(logs LINK bz2 lz4 sqlite3 z zstd SOURCES core/options io/csv io/yaml io/logs/csv_log
  io/logs/decompress io/logs/f* io/logs/log io/logs/mcap io/logs/message* io/logs/ros*
  io/logs/sqlite_bag io/logs/ulog)
eyas_embed(fuzz_logs message_files ${source}/eyas/io/logs/common.msg)
eyas_fuzzer(maps LINK assimp lzf SOURCES io/isolated io/maps/* io/voxel_grid)
eyas_fuzzer(npz LINK zip SOURCES io/npz)
eyas_fuzzer(rpc SOURCES robots/quadrotor/airsim/inbox)
eyas_fuzzer(safetensors SOURCES io/json io/safetensors)
