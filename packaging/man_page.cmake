# Usage: cmake -DPROGRAM=FILE -P man_page.cmake
# Writes FILE.1: the man page, with a section per subcommand made from its --help.
cmake_minimum_required(VERSION 4.4)

function(run_program output)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
  set(${output} "${text}" PARENT_SCOPE)
endfunction()

run_program(version --version)
run_program(overview --help)
string(REGEX MATCHALL "\n  [a-z]+  " names "${overview}")
list(TRANSFORM names STRIP)

set(subcommands "")
foreach(name IN LISTS names)
  run_program(text ${name} --help)
  # CLI11 starts a description on the next line if it does not fit. Headings and --help go.
  string(REGEX REPLACE " *\n                +" "  " text "${text}")
  string(REGEX REPLACE "\n  -h, *--help[^\n]*|\n+(Positionals|Options|POSITIONALS|OPTIONS):" ""
    text "${text}")
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REGEX REPLACE "\n+(Usage: |)(solitaire[^\n]*\\[OPTIONS[^\n]*)" "\n.PP\n\\\\fB\\2\\\\fR"
    text "${text}")
  string(REGEX REPLACE "\n+Example: *\n *(.*)" "\n.PP\nExample:\n.IP\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "\n +([^ ]+)( [^ ]+|)  +" "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n\\\\&" text "${text}")
  string(APPEND subcommands ".SS ${name}\n${text}\n")
endforeach()
string(STRIP "${subcommands}" subcommands)
configure_file(${CMAKE_CURRENT_LIST_DIR}/solitaire-db.1.in ${PROGRAM}.1 @ONLY)
