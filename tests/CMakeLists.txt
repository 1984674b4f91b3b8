find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC solitaire_parts GTest::gmock GTest::gtest_main)
set(standard_database ${CMAKE_CURRENT_BINARY_DIR}/standard.lmdb)
target_compile_definitions(test_support PUBLIC
  PROGRAM_FOLDER="${PROJECT_BINARY_DIR}"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  STANDARD_DATABASE="${standard_database}")
set(test_headers ${common_headers} <fstream> <random> <thread> <gmock/gmock.h> <gtest/gtest.h>)
target_precompile_headers(test_support PRIVATE ${test_headers})
add_dependencies(test_support solitaire-db)

# These build small games as they need them, and run under the sanitizers too.
file(GLOB_RECURSE small_sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER small_sources EXCLUDE REGEX /tests/standard/)
if(SOLITAIRE_THREADED_TESTS_ONLY)
  foreach(source IN LISTS small_sources)
    file(STRINGS ${source} mentions REGEX "[Tt]hread")
    if(NOT mentions)
      list(REMOVE_ITEM small_sources ${source})
    endif()
  endforeach()
endif()
add_executable(small_tests ${small_sources})
target_link_libraries(small_tests PRIVATE test_support)
# Optimising these any further takes longer than it saves. GCC then needs the headers precompiled
# with the same option.
target_compile_options(small_tests PRIVATE $<$<CONFIG:Release>:-Og>)
target_precompile_headers(small_tests PRIVATE ${test_headers})
# So that a test can make operator new fail.
target_link_options(small_tests PRIVATE LINKER:--wrap=_Znwm)
gtest_discover_tests(small_tests DISCOVERY_MODE PRE_TEST)

# These share one build of the standard database.
add_test(NAME Standard.Builds COMMAND solitaire-db build --force --db ${standard_database})
set_tests_properties(Standard.Builds PROPERTIES FIXTURES_SETUP standard LABELS standard)
file(GLOB standard_sources CONFIGURE_DEPENDS standard/*_test.cpp)
add_executable(standard_tests ${standard_sources})
target_link_libraries(standard_tests PRIVATE test_support)
target_precompile_headers(standard_tests REUSE_FROM test_support)
gtest_discover_tests(standard_tests DISCOVERY_MODE PRE_TEST
  PROPERTIES FIXTURES_REQUIRED standard LABELS standard)

add_executable(example ../examples/example.cpp)
target_link_libraries(example PRIVATE solitaire::solitaire)
add_test(NAME Library.ExampleRuns COMMAND example ${standard_database})
set_tests_properties(Library.ExampleRuns PROPERTIES FIXTURES_REQUIRED standard LABELS standard
  PASS_REGULAR_EXPRESSION "^7 moves\n.*1 of 2 within 8 moves\n24 moves by live search\n$")
