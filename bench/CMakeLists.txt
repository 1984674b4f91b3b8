find_package(benchmark REQUIRED)
add_executable(library library.cpp)
target_link_libraries(library PRIVATE solitaire_parts benchmark::benchmark)
