# Parsing the standard headers is much of the time that a file takes, so they are precompiled.
set(common_headers <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <filesystem> <functional>
  <memory> <mutex> <numeric> <optional> <span> <string> <vector>)

if(CMAKE_CXX_COMPILER_LAUNCHER)
  # A compiler cache saves more, and cannot store files that use precompiled headers.
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15
   AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  # <string> turns these warnings off with pragmas, but GCC before 15 loses those in precompiling.
  add_compile_options(-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
endif()
