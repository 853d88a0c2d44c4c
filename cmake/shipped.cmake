# Where src/setup/shipped.c looks for forcefields/. The installed places are relative, so an installation can be moved.
set(installed_forcefields ${CMAKE_INSTALL_FULL_DATADIR}/kinemol/forcefields)
file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${installed_forcefields})
file(RELATIVE_PATH from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${installed_forcefields})
set_property(SOURCE src/setup/shipped.c PROPERTY COMPILE_DEFINITIONS
  KM_FORCEFIELDS_FROM_PROGRAM="${from_program}"
  KM_FORCEFIELDS_FROM_LIBRARY="${from_library}"
  KM_FORCEFIELDS_IN_SOURCES="${PROJECT_SOURCE_DIR}/forcefields")
target_link_libraries(kinemol_core PUBLIC ${CMAKE_DL_LIBS})
