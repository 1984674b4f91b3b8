foreach(target fuzz_reader fuzz_record)
  add_executable(${target} ${target}.cpp)
  target_link_libraries(${target} PRIVATE solitaire_parts)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()

foreach(target solitaire solitaire_parts solitaire-db fuzz_reader fuzz_record)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
