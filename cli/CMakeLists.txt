find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

# The parts of the program that are not in the library, apart from the subcommands so that tests can
# link them.
file(GLOB part_sources CONFIGURE_DEPENDS ../verify/*.cpp ../generate/*.cpp ../stress/*.cpp
  common/*.cpp input/*.cpp output/*.cpp)
add_library(solitaire_parts STATIC ${part_sources})
target_link_libraries(solitaire_parts PUBLIC solitaire solitaire_internal)
target_compile_definitions(solitaire_parts PUBLIC SOLITAIRE_VERSION="${PROJECT_VERSION}")

file(GLOB command_sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(solitaire-db ${command_sources})
set_target_properties(solitaire-db PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(solitaire-db PRIVATE
  solitaire_parts solitaire CLI11::CLI11 nlohmann_json::nlohmann_json)

target_precompile_headers(solitaire_parts PRIVATE ${common_headers})
target_precompile_headers(solitaire-db REUSE_FROM solitaire_parts)

# These are mostly templates of other libraries, which are slow to optimise and run once.
set_source_files_properties(options.cpp commands/info.cpp PROPERTIES
  COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)

if(SOLITAIRE_STATIC)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static SOLITAIRE_HAS_STATIC_RUNTIME)
  set(archives ${SOLITAIRE_LMDB_STATIC_LIBRARY} ${SOLITAIRE_ZSTD_STATIC_LIBRARY})
  if(SOLITAIRE_HAS_STATIC_RUNTIME AND NOT archives MATCHES NOTFOUND)
    set_target_properties(solitaire-db PROPERTIES SOLITAIRE_LINKS_ARCHIVES ON)
    target_link_libraries(solitaire-db PRIVATE ${archives})
    target_link_options(solitaire-db PRIVATE -static LINKER:--gc-sections)
  elseif(SOLITAIRE_STATIC STREQUAL AUTO)
    message(STATUS "Some static archives are missing, so the program uses shared libraries")
  else()
    message(FATAL_ERROR "A static program needs static archives of LMDB, zstd and the C and C++ "
      "runtimes. Install those that are missing, or give -DSOLITAIRE_STATIC=AUTO.")
  endif()
endif()
# Once it is installed, the program must still load the shared libraries that it was built with.
set_target_properties(solitaire-db PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

if(NOT CMAKE_CROSSCOMPILING)
  set(man_page ${PROJECT_SOURCE_DIR}/packaging/man_page.cmake)
  add_custom_command(TARGET solitaire-db POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:solitaire-db> -P ${man_page} VERBATIM)
  set_target_properties(solitaire-db PROPERTIES
    LINK_DEPENDS "${man_page};${PROJECT_SOURCE_DIR}/packaging/solitaire-db.1.in")
endif()
