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
  find_library(SOLITAIRE_LMDB_ARCHIVE liblmdb.a HINTS ${SOLITAIRE_LMDB_LIBRARY_DIRS} REQUIRED)
  find_library(SOLITAIRE_ZSTD_ARCHIVE libzstd.a HINTS ${SOLITAIRE_ZSTD_LIBRARY_DIRS} REQUIRED)
  set_target_properties(solitaire-db PROPERTIES SOLITAIRE_LINKS_ARCHIVES ON)
  target_link_libraries(solitaire-db PRIVATE ${SOLITAIRE_LMDB_ARCHIVE} ${SOLITAIRE_ZSTD_ARCHIVE})
  target_link_options(solitaire-db PRIVATE -static LINKER:--gc-sections)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  set(man_page ${PROJECT_SOURCE_DIR}/packaging/man_page.cmake)
  add_custom_command(TARGET solitaire-db POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:solitaire-db> -P ${man_page} VERBATIM)
  set_target_properties(solitaire-db PROPERTIES
    LINK_DEPENDS "${man_page};${PROJECT_SOURCE_DIR}/packaging/solitaire-db.1.in")
endif()
