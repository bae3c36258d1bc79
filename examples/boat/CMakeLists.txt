cmake_minimum_required(VERSION 3.25)
project(boat LANGUAGES CXX)

find_package(eyas 0.1 REQUIRED)
add_executable(boat boat.cpp)
target_link_libraries(boat PRIVATE eyas::eyas)
