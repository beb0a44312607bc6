# Installs the headers and a relocatable package. Nothing needs building first.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(onager_package_dir "${CMAKE_INSTALL_DATADIR}/cmake/onager")
set(onager_fetched_dir "${CMAKE_INSTALL_INCLUDEDIR}/onager/fetched")

install(DIRECTORY include/onager DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS onager EXPORT onager INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT onager NAMESPACE onager:: FILE onager-targets.cmake DESTINATION "${onager_package_dir}")

# What had to be fetched here is probably missing where the package is used too.
foreach(folder IN LISTS onager_fetched_headers)
    install(DIRECTORY "${folder}" DESTINATION "${onager_fetched_dir}")
endforeach()

configure_package_config_file(cmake/onager-config.cmake.in onager-config.cmake
                              INSTALL_DESTINATION "${onager_package_dir}" PATH_VARS onager_fetched_dir)
write_basic_package_version_file(onager-config-version.cmake COMPATIBILITY SameMinorVersion
                                 ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/onager-config.cmake"
              "${PROJECT_BINARY_DIR}/onager-config-version.cmake" cmake/lookup.cmake
        DESTINATION "${onager_package_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# pkg-config. Paths start from the file itself, so the prefix can move. It requires no other
# package, because GLM's own releases have no such file.
file(RELATIVE_PATH onager_pc_includedir "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
string(PREPEND onager_pc_includedir "\${pcfiledir}/")
set(onager_pc_flags "-I\${includedir}")
if(onager_fetched_headers)
    string(APPEND onager_pc_flags " -I\${includedir}/onager/fetched")
endif()
configure_file(cmake/onager.pc.in onager.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/onager.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

# An archive of the above. A parent project keeps CPack for itself.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME onager-${PROJECT_VERSION})
    set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/([.]git|b|build)(/|$)")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
