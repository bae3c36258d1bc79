find_package(GTest REQUIRED CONFIG)
add_custom_target(tests)

add_library(test_support STATIC EXCLUDE_FROM_ALL support/support.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC eyas::io GTest::gmock_main)

# One test program for each folder, built against the library of the same name.
file(GLOB folders LIST_DIRECTORIES true CONFIGURE_DEPENDS * robots/*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  if(NOT TARGET eyas_${name})
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${name} EXCLUDE_FROM_ALL ${sources})
  target_compile_options(test_${name} PRIVATE -O1)
  target_link_libraries(test_${name} PRIVATE eyas::${name} test_support)
  add_dependencies(tests test_${name})
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  # As in the program, BLAS starts no threads of its own.
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "EYAS_SOURCE=${PROJECT_SOURCE_DIR};MKL_NUM_THREADS=1;OMP_NUM_THREADS=1")
endforeach()

add_dependencies(test_cli eyas)
target_link_libraries(test_cli PRIVATE eyas::duckiebot)

find_package(octomap REQUIRED CONFIG)
target_link_libraries(test_io PRIVATE octomap)

# The fuzzers are a project of their own. This only tells clang-tidy how to read them.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzzers OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzzers PRIVATE test_support)

add_custom_target(test_boat DEPENDS eyas_shared)
add_dependencies(tests test_boat)
add_test(NAME boat COMMAND Python::Interpreter -m pytest --quiet -p no:cacheprovider
  ${CMAKE_CURRENT_SOURCE_DIR}/examples/boat_test.py)
set_tests_properties(boat PROPERTIES
  ENVIRONMENT "EYAS_SOURCE=${PROJECT_SOURCE_DIR};EYAS_BUILD=${PROJECT_BINARY_DIR}")

add_custom_target(test_includes)
add_test(NAME includes COMMAND Python::Interpreter -B -m pytest --quiet -p no:cacheprovider
  ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)

# A little of `./check crashes`.
add_custom_target(test_recovery DEPENDS eyas)
add_dependencies(tests test_recovery)
add_test(NAME recovery COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/crashes/crashes.py
  $<TARGET_FILE:eyas> quadrotor evaluate --quick --kills 3 --fills 1)

# The longest starts first, and the others run beside it.
set_tests_properties(cli PROPERTIES COST 100)
