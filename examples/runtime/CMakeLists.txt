cmake_minimum_required(VERSION 3.16)
project(act LANGUAGES CXX)

find_package(eyas-runtime 0.1 REQUIRED)
add_executable(act act.cpp)
target_link_libraries(act PRIVATE eyas::runtime)
