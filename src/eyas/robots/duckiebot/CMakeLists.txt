# The CMake package of cpp-httplib would add TLS, which a page on loopback has no use for.
find_path(HTTPLIB_INCLUDE httplib.h REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(onboard)
eyas_library(duckiebot FOLDERS photographs town
  PUBLIC eyas::duckiebot_onboard eyas::robots
  PRIVATE Threads::Threads)
target_include_directories(eyas_duckiebot SYSTEM PRIVATE ${HTTPLIB_INCLUDE})
eyas_embed(eyas_duckiebot labelling_page photographs/page.css photographs/page.html photographs/page.js)

set_source_files_properties(town/road.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
set_source_files_properties(duckiebot.cpp figures.cpp photographs/server.cpp PROPERTIES COMPILE_OPTIONS -O0)
