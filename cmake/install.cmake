# What `cmake --install` puts under the prefix. The package files hold no absolute path, so the tree can be moved.
include(CMakePackageConfigHelpers)

# Cluster users link against a conda environment or the site's modules, which the loader would not search.
set_target_properties(kinemol kinemol_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
file(RELATIVE_PATH library_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET kinemol APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${library_from_program}")

install(TARGETS kinemol)
install(TARGETS kinemol_shared EXPORT kinemol)
install(DIRECTORY include/kinemol TYPE INCLUDE)
install(DIRECTORY forcefields DESTINATION ${CMAKE_INSTALL_DATADIR}/kinemol OPTIONAL PATTERN "*.py" EXCLUDE
        PATTERN "__pycache__" EXCLUDE)

install(DIRECTORY docs inputs examples TYPE DOC)
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE TYPE DOC)

# The man page and the input's schema are printed by the program, from the tables that it parses by.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET kinemol POST_BUILD
                     COMMAND kinemol generate man > kinemol.1
                     COMMAND kinemol generate schema > input.schema.json
                     BYPRODUCTS kinemol.1 input.schema.json)
  install(FILES ${PROJECT_BINARY_DIR}/kinemol.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/input.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/kinemol)
endif()
install(FILES packaging/kinemol.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kinemol)
install(FILES packaging/kinemol.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
foreach(folder IN ITEMS site-functions vendor-completions) # under /usr, Debian's zsh reads only the second
  install(FILES packaging/kinemol.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _kinemol)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kinemol)
install(EXPORT kinemol NAMESPACE kinemol:: FILE kinemol-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(kinemol-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/kinemol-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/kinemol.pc.in kinemol.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/kinemol.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# `cpack -G DEB` and `cpack -G TGZ`. A .deb depends on the packages of the libraries that this build linked.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VENDOR "The kinemol developers")
  set(CPACK_PACKAGE_CONTACT "The kinemol developers" CACHE STRING "Who answers for a package that cpack makes")
  set(CPACK_PACKAGE_DESCRIPTION "Simulates RNA and proteins as rigid bodies joined by torsions, as free atoms or as beads.
This package holds the command, the C library with its headers, and the force fields.")
  set(CPACK_PACKAGE_FILE_NAME kinemol-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS liblapacke) # loaded and not linked, so it is not found that way
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  if(KINEMOL_MPI AND MPI_C_FOUND)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS mpi-default-bin)
  endif()
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  include(CPack)
endif()
