# For FetchContent and add_subdirectory. It only defines targets: Meson builds, tests and installs opsig itself.
cmake_minimum_required(VERSION 3.16)

file(STRINGS meson.build version_line REGEX "^  version: ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(opsig VERSION ${version} LANGUAGES CXX)

# A project may have fetched its own.
if(NOT TARGET fmt::fmt)
  find_package(fmt 9 REQUIRED)
endif()

set(opsig_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
set(opsig_COMPILED_DIR "${PROJECT_SOURCE_DIR}/tools/compiled")
include(tools/package/opsigTargets.cmake)
