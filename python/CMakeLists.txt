# What a wheel holds besides kinemol/*.py: the library, its force fields, and its declarations for cffi.
# As a project of its own, this folder packs the KINEMOL_LIBRARY that was built from the same sources.
cmake_minimum_required(VERSION 3.21)
project(kinemol_python LANGUAGES C)
find_package(Python REQUIRED COMPONENTS Interpreter)

get_filename_component(root ${PROJECT_SOURCE_DIR} DIRECTORY)
file(GLOB headers CONFIGURE_DEPENDS ${root}/include/kinemol/*.h)
add_custom_command(OUTPUT _declarations.py DEPENDS declare.py ${headers} VERBATIM
                   COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/declare.py ${CMAKE_C_COMPILER} ${root}/include
                           _declarations.py)
add_custom_target(kinemol_python ALL DEPENDS _declarations.py)
install(FILES ${PROJECT_BINARY_DIR}/_declarations.py DESTINATION . COMPONENT python)

if(PROJECT_IS_TOP_LEVEL)
  file(REAL_PATH "${KINEMOL_LIBRARY}" library BASE_DIRECTORY ${root})
  install(FILES ${library} DESTINATION lib RENAME libkinemol.so COMPONENT python)
else()
  # A wheel cannot hold the links of a versioned name. Libraries of a conda environment are remembered by their paths.
  set_property(TARGET kinemol_shared PROPERTY VERSION)
  set_property(TARGET kinemol_shared PROPERTY SOVERSION)
  set_property(TARGET kinemol_shared PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(kinemol_python kinemol_shared)
  install(TARGETS kinemol_shared LIBRARY DESTINATION lib COMPONENT python)
endif()

# Where the library looks, from its own place: see cmake/shipped.cmake.
install(DIRECTORY ${root}/forcefields DESTINATION share/kinemol COMPONENT python PATTERN "*.py" EXCLUDE
        PATTERN "__pycache__" EXCLUDE)
