cmake_minimum_required(VERSION 3.16)
project(app CXX)

find_package(opsig 0.1 REQUIRED)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE opsig::opsig)

add_executable(app_ge ge.cpp)
target_link_libraries(app_ge PRIVATE opsig::ge)
