# A project of its own that uses the library: the installed one, or one fetched from SOLITAIRE_URL.
cmake_minimum_required(VERSION 4.4)
project(example LANGUAGES CXX)

if(SOLITAIRE_URL)
  include(FetchContent)
  FetchContent_Declare(solitaire GIT_REPOSITORY ${SOLITAIRE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(solitaire)
else()
  find_package(solitaire 1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE solitaire::solitaire)
