# What `cmake --install` puts under the prefix. The package files hold no absolute path, so the tree can be moved.
include(CMakePackageConfigHelpers)

# Cluster users link against a conda environment or the site's modules, which the loader would not search.
set_target_properties(kinemol kinemol_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS kinemol)
install(TARGETS kinemol_shared EXPORT kinemol)
install(DIRECTORY include/kinemol TYPE INCLUDE)
install(DIRECTORY forcefields DESTINATION ${CMAKE_INSTALL_DATADIR}/kinemol OPTIONAL PATTERN "*.py" EXCLUDE
        PATTERN "__pycache__" EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kinemol)
install(EXPORT kinemol NAMESPACE kinemol:: FILE kinemol-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(kinemol-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/kinemol-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/kinemol.pc.in kinemol.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/kinemol.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
