# Defines the targets over opsig_INCLUDE_DIR and opsig_COMPILED_DIR, for the installed package and for a checkout alike.
if(TARGET opsig::opsig)
  return()
endif()

# The targets of a checkout are made in its own folder, and must be seen from the project above it.
if(PROJECT_NAME STREQUAL "opsig")
  set(opsig_SCOPE GLOBAL)
endif()

add_library(opsig::opsig INTERFACE IMPORTED ${opsig_SCOPE})
set_target_properties(opsig::opsig PROPERTIES
  INTERFACE_COMPILE_FEATURES cxx_std_20
  INTERFACE_INCLUDE_DIRECTORIES "${opsig_INCLUDE_DIR}")
target_link_libraries(opsig::opsig INTERFACE fmt::fmt ${CMAKE_DL_LIBS})

# Only opsig/reflect.hpp needs Hana, so a machine without it can use the rest.
find_path(opsig_HANA_INCLUDE_DIR boost/hana.hpp HINTS "${Boost_INCLUDE_DIR}" "${BOOST_ROOT}/include")
if(opsig_HANA_INCLUDE_DIR)
  set_property(TARGET opsig::opsig APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${opsig_HANA_INCLUDE_DIR}")
endif()

# Built only if something links it, with the flags of that project. Several folders may find the package.
if(NOT TARGET opsig_compiled)
  file(GLOB opsig_COMPILED_SOURCES "${opsig_COMPILED_DIR}/*.cpp")
  add_library(opsig_compiled STATIC EXCLUDE_FROM_ALL ${opsig_COMPILED_SOURCES})
  set_target_properties(opsig_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(opsig_compiled PUBLIC OPSIG_COMPILED)
  target_link_libraries(opsig_compiled PUBLIC opsig::opsig)
endif()
add_library(opsig::compiled INTERFACE IMPORTED ${opsig_SCOPE})
set_target_properties(opsig::compiled PROPERTIES INTERFACE_LINK_LIBRARIES opsig_compiled)

add_library(opsig::ge INTERFACE IMPORTED ${opsig_SCOPE})
set_target_properties(opsig::ge PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${opsig_INCLUDE_DIR}/opsig/compat/ge"
  INTERFACE_LINK_LIBRARIES opsig::opsig)
