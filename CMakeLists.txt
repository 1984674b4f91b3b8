cmake_minimum_required(VERSION 4.4)
project(solitaire-db VERSION 1.2.0 LANGUAGES CXX
  DESCRIPTION "Answers the Solitaire puzzle (HDU 1401) from a database of key sets")

if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "solitaire-db needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} has "
    "version ${CMAKE_CXX_COMPILER_VERSION}. Remove ${CMAKE_BINARY_DIR}/CMakeCache.txt, and name a "
    "newer compiler in the environment variable CXX.")
endif()

option(SOLITAIRE_PROGRAM "Build the solitaire-db program" ${PROJECT_IS_TOP_LEVEL})
option(SOLITAIRE_INSTALL "Add the install and packaging rules" ${PROJECT_IS_TOP_LEVEL})
option(SOLITAIRE_TESTS "Build the tests and the kernel benchmarks" OFF)
option(SOLITAIRE_THREADED_TESTS_ONLY "Leave out the test files that do not mention threads" OFF)
option(SOLITAIRE_FUZZ "Build the libFuzzer targets (Clang only)" OFF)
set(SOLITAIRE_STATIC AUTO CACHE STRING
  "Link the program statically, to start faster: ON, OFF, or AUTO for wherever that is possible")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and CMake would otherwise preprocess every file to look for them.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
solitaire_find_header(XXHASH xxhash.h XXH_VERSION 0.8.0 2)

# The folder of one library's header may also hold another version of a second library. So these
# folders stay off the include path, and a one-line header leads to each file that was found.
set(found_headers ${PROJECT_BINARY_DIR}/found_headers)
foreach(name LMDB ZSTD XXHASH)
  string(TOLOWER ${name}.h header)
  file(CONFIGURE OUTPUT ${found_headers}/${header}
    CONTENT "#include \"${SOLITAIRE_${name}_INCLUDE_DIR}/${header}\"\n")
endforeach()

# Parsing the standard headers is much of the time that a file takes, so they are precompiled.
set(common_headers <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <filesystem> <format>
  <functional> <memory> <mutex> <numeric> <optional> <ranges> <span> <string> <vector>)
if(CMAKE_CXX_COMPILER_LAUNCHER)
  # A compiler cache saves more, and cannot store files that use precompiled headers.
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# What every target of this project compiles with. None of it reaches a library user.
add_library(solitaire_internal INTERFACE)
target_compile_options(solitaire_internal INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  # Without errno, square roots are one instruction and the program need not load libm.
  -fno-math-errno)
# A parent project that chose no build type would otherwise get a search 30 times as slow.
if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  target_compile_options(solitaire_internal INTERFACE $<$<CONFIG:>:-O3>)
endif()
target_include_directories(solitaire_internal INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(solitaire_internal SYSTEM INTERFACE ${found_headers})

file(GLOB library_sources CONFIGURE_DEPENDS core/*/*.cpp builder/*.cpp query/*.cpp solver/*.cpp)
add_library(solitaire STATIC ${library_sources})
add_library(solitaire::solitaire ALIAS solitaire)
set_target_properties(solitaire PROPERTIES POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  # As one file, the library takes GCC more than ten minutes to compile.
  UNITY_BUILD OFF)
target_compile_features(solitaire PUBLIC cxx_std_23)
target_include_directories(solitaire PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_precompile_headers(solitaire PRIVATE ${common_headers})
# A static program names the archives of LMDB and zstd itself.
set(shared "$<NOT:$<BOOL:$<TARGET_PROPERTY:SOLITAIRE_LINKS_ARCHIVES>>>")
target_link_libraries(solitaire PRIVATE $<BUILD_INTERFACE:solitaire_internal> Threads::Threads
  $<${shared}:solitaire::lmdb> $<${shared}:solitaire::zstd>)

if(SOLITAIRE_PROGRAM)
  add_subdirectory(cli)
endif()
if(SOLITAIRE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(SOLITAIRE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(SOLITAIRE_INSTALL)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()
