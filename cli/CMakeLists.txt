find_package(nlohmann_json 3.9 REQUIRED)

# The parts of the program that are not in the library, apart from the subcommands so that tests can
# link them.
file(GLOB part_sources CONFIGURE_DEPENDS ../verify/*.cpp ../judge/*.cpp input/*.cpp output/*.cpp)
add_library(solitaire_parts STATIC ${part_sources})
target_link_libraries(solitaire_parts PUBLIC solitaire solitaire_internal)

file(GLOB command_sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(solitaire-db ${command_sources})
set_target_properties(solitaire-db PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS SOLITAIRE_VERSION="${PROJECT_VERSION}")
target_link_libraries(solitaire-db PRIVATE
  solitaire_parts solitaire nlohmann_json::nlohmann_json)

if(SOLITAIRE_STATIC)
  # The archives come first, so the shared libraries behind them are not needed and are dropped.
  find_library(SOLITAIRE_LMDB_ARCHIVE liblmdb.a HINTS ${SOLITAIRE_LMDB_LIBRARY_DIRS} REQUIRED)
  find_library(SOLITAIRE_ZSTD_ARCHIVE libzstd.a HINTS ${SOLITAIRE_ZSTD_LIBRARY_DIRS} REQUIRED)
  target_link_libraries(solitaire-db PRIVATE ${SOLITAIRE_LMDB_ARCHIVE} ${SOLITAIRE_ZSTD_ARCHIVE})
  target_link_options(solitaire-db PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--as-needed LINKER:--gc-sections)
endif()
