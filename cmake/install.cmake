# Installation, with the CMake package.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/solitaire)
install(TARGETS solitaire EXPORT solitaire-targets)
install(DIRECTORY include/solitaire TYPE INCLUDE)
install(EXPORT solitaire-targets NAMESPACE solitaire:: DESTINATION ${package_folder})
write_basic_package_version_file(solitaire-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/solitaire-config.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/solitaire-config-version.cmake DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(SOLITAIRE_PROGRAM)
  install(TARGETS solitaire-db)
  if(NOT CMAKE_CROSSCOMPILING)
    install(FILES $<TARGET_FILE:solitaire-db>.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
  install(FILES packaging/solitaire-db.bash RENAME solitaire-db
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
