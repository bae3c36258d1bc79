# Part of the project in bridges/, not of the main one.
add_executable(fast_dds_peer fast_dds_peer.cpp)
target_link_libraries(fast_dds_peer PRIVATE fastrtps fastcdr Threads::Threads)
target_compile_options(fast_dds_peer PRIVATE -O0)
set_target_properties(fast_dds_peer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
