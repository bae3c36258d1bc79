# eyas_library(NAME [ONBOARD] [FOLDERS sub...] [ONLY|EXCEPT file...] [PUBLIC lib...] [PRIVATE lib...])
# Makes eyas::NAME from the sources of the current folder and of the sub-folders named.
# ONBOARD code is held to C++17, so that a robot's compiler can build it.
function(eyas_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ONBOARD "" "FOLDERS;ONLY;EXCEPT;PUBLIC;PRIVATE")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  set(sources ${arg_ONLY})
  if(NOT sources)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp ${arg_FOLDERS})
    list(REMOVE_ITEM sources ${arg_EXCEPT})
  endif()
  add_library(eyas_${name} STATIC ${sources})
  add_library(eyas::${name} ALIAS eyas_${name})
  set_property(GLOBAL APPEND PROPERTY EYAS_LIBRARIES eyas_${name})
  target_include_directories(eyas_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(eyas_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_ONBOARD)
    set_target_properties(eyas_${name} PROPERTIES CXX_STANDARD 17)
  endif()
endfunction()

# eyas_embed(TARGET FUNCTION file...)
# Compiles files into TARGET as `const EmbeddedFiles& eyas::FUNCTION()`, keyed by file name.
function(eyas_embed target function)
  set(arrays "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    string(MAKE_C_IDENTIFIER "file_${name}" id)
    string(APPEND arrays "const unsigned char ${id}[] = {\n#embed \"${file}\"\n};\n")
    string(APPEND entries "{\"${name}\", {reinterpret_cast<const char*>(${id}), sizeof ${id}}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${function}.cpp CONTENT [[
#include "eyas/core/embedded.h"
namespace eyas {
${arrays}
const EmbeddedFiles& ${function}() {
  static const EmbeddedFiles files{${entries}};
  return files;
}
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
