include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# eyas_install(NAME TARGET name HEADERS folder PUBLIC lib... PACKAGES package...)
# Joins every library made so far into one shared library, and installs it with their headers, so
# that `find_package(NAME)` gives eyas::<TARGET>. Its users then need only the PACKAGES that those
# headers include, and not all that the libraries use inside.
function(eyas_install name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;HEADERS" "PUBLIC;PACKAGES")
  cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src)
  get_property(libraries GLOBAL PROPERTY EYAS_LIBRARIES)
  add_library(eyas_shared SHARED)
  foreach(library IN LISTS libraries)
    target_sources(eyas_shared PRIVATE $<TARGET_OBJECTS:${library}>)
    get_target_property(folder ${library} SOURCE_DIR)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${sources} OUTPUT_VARIABLE place)
    install(DIRECTORY ${folder}/ DESTINATION ${arg_HEADERS}/${place} COMPONENT library
      FILES_MATCHING PATTERN *.h)
  endforeach()
  target_link_libraries(eyas_shared PUBLIC ${arg_PUBLIC} PRIVATE ${libraries})
  target_compile_features(eyas_shared INTERFACE cxx_std_${CMAKE_CXX_STANDARD})
  set_target_properties(eyas_shared PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${arg_TARGET} INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS eyas_shared EXPORT ${name} COMPONENT library INCLUDES DESTINATION ${arg_HEADERS})

  set(config ${CMAKE_INSTALL_LIBDIR}/cmake/${name})
  list(TRANSFORM arg_PACKAGES REPLACE .+ "find_dependency(\\0 CONFIG)")
  list(JOIN arg_PACKAGES "\n" dependencies)
  file(CONFIGURE OUTPUT ${name}-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
@dependencies@
include(${CMAKE_CURRENT_LIST_DIR}/@name@-targets.cmake)
]])
  write_basic_package_version_file(${name}-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(EXPORT ${name} NAMESPACE eyas:: FILE ${name}-targets.cmake DESTINATION ${config}
    COMPONENT library)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/${name}-config-version.cmake
    DESTINATION ${config} COMPONENT library)
endfunction()
