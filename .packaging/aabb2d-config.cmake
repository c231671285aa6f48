# For find_package(aabb2d). It lies in PREFIX/share/cmake/aabb2d, and finds the header from there, so PREFIX may move.
if(NOT TARGET aabb2d::aabb2d)
  get_filename_component(_aabb2d_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(aabb2d::aabb2d INTERFACE IMPORTED)
  set_target_properties(aabb2d::aabb2d PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_aabb2d_include}")
  unset(_aabb2d_include)
endif()
