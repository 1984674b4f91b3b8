#pragma once

#include "cli/command_line.hpp"

namespace solitaire::cli {

void add_build(CommandLine& program);
void add_upgrade(CommandLine& program);
void add_query(CommandLine& program);
void add_solve(CommandLine& program);
void add_verify(CommandLine& program);
void add_info(CommandLine& program);
void add_reach(CommandLine& program);
void add_generate(CommandLine& program);
void add_stress(CommandLine& program);

}  // namespace solitaire::cli
