# The .deb and the tarball.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The solitaire-db maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Verdicts, distances and shortest paths, a stress tester for solvers, and a C++ library.")
# Only linking with the library needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "liblmdb-dev, libzstd-dev")

# The binaries contain code of these libraries. One file of each leads to its licence notice.
set(embedded ${SOLITAIRE_XXHASH_INCLUDE_DIR}/xxhash.h)
if(SOLITAIRE_PROGRAM)
  list(APPEND embedded ${CLI11_CONFIG} ${nlohmann_json_DIR}/nlohmann_jsonConfig.cmake)
  get_target_property(is_static solitaire-db SOLITAIRE_LINKS_ARCHIVES)
  if(is_static)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libc.a
      OUTPUT_VARIABLE libc OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND embedded ${SOLITAIRE_LMDB_STATIC_LIBRARY} ${SOLITAIRE_ZSTD_STATIC_LIBRARY} ${libc})
  else()
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # dpkg-shlibdeps asks for too old a version if the compiler is newer than the system's.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libstdc++6 (>= 16)")
  endif()
endif()

set(CPACK_SOLITAIRE_EMBEDDED ${embedded})
set(CPACK_SOLITAIRE_DOCDIR ${CMAKE_INSTALL_DOCDIR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/copyright.cmake)
include(CPack)
