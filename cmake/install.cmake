# Installation, the CMake package, and CPack.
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
  install(FILES packaging/solitaire-db.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/solitaire-db.bash RENAME solitaire-db
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

# The binaries hold code of these libraries, so their notices travel along.
foreach(package liblmdb-dev libzstd-dev libxxhash-dev libfmt-dev nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The solitaire-db maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Verdicts, distances and shortest paths, a stress tester for solvers, and a C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only linking with the library needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "liblmdb-dev, libzstd-dev, pkg-config")
include(CPack)
