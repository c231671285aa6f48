# For FetchContent, with SOURCE_SUBDIR .packaging, and for add_subdirectory. `make install` serves find_package.
cmake_minimum_required(VERSION 3.18)
project(aabb2d LANGUAGES NONE)

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
add_library(aabb2d INTERFACE)
add_library(aabb2d::aabb2d ALIAS aabb2d)
target_include_directories(aabb2d INTERFACE "${root}")
