cmake_minimum_required(VERSION 3.16)
project(app CXX)

if(OPSIG_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(opsig GIT_REPOSITORY "${OPSIG_REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(opsig)
elseif(OPSIG_CHECKOUT)
  add_subdirectory("${OPSIG_CHECKOUT}" opsig)
else()
  find_package(opsig 0.1 REQUIRED)
endif()

add_executable(app main.cpp)
target_link_libraries(app PRIVATE opsig::opsig)

add_executable(app_compiled EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(app_compiled PRIVATE opsig::compiled)

add_executable(app_ge ge.cpp)
target_link_libraries(app_ge PRIVATE opsig::ge)
