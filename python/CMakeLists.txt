find_package(nanobind 2 REQUIRED CONFIG HINTS ${Python_SITELIB}/nanobind/cmake)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS ${sources})
set_source_files_properties(native/module.cpp PROPERTIES
  COMPILE_DEFINITIONS EYAS_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE eyas::stages eyas::built_in)
# Eyas' own symbols stay hidden, so that they cannot be confused with another module's.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=ALL>)

# This folder of the build tree can be put on PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/eyas)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} eyas/*.py eyas/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(script IN LISTS scripts)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${CMAKE_CURRENT_BINARY_DIR}/${script} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/eyas ${package}/eyas SYMBOLIC)

nanobind_add_stub(python_stub MODULE _native OUTPUT ${package}/_native.pyi PYTHON_PATH ${package}
  DEPENDS _native)
add_custom_target(python_package DEPENDS eyas python_stub)

set(destination lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages/eyas)
if(SKBUILD)
  set(destination eyas)
endif()
install(TARGETS _native DESTINATION ${destination} COMPONENT python)
install(FILES ${scripts} ${package}/_native.pyi DESTINATION ${destination} COMPONENT python)
