find_package(benchmark REQUIRED)
add_executable(kernels kernels.cpp)
target_link_libraries(kernels PRIVATE solitaire_parts benchmark::benchmark)
