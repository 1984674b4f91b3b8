#include "cli/command_line.hpp"

#include <algorithm>
#include <charconv>

#include "cli/output/output_file.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "cli/syntax.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

using Kind = Parameter::Kind;

std::vector<std::string> input_files(const Syntax& syntax) {
  const auto files = std::ranges::find(syntax.parameters, "FILE", &Parameter::name);
  if (files == syntax.parameters.end()) return {};
  return files->given.empty() ? std::vector<std::string>{"-"} : files->given;
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::uint64_t low, std::uint64_t high) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < low || number > high) {
    throw InvalidArgument(
        format_text("'{}' is not a whole number from {} to {}", excerpt(text), low, high));
  }
  return number;
}

void Options::flag(const std::string& name, bool& value, const std::string& help) {
  syntax_.parameters.push_back(
      {Kind::kFlag, name, "", help, [&value](const std::string&) { value = true; }});
}

void Options::text(const std::string& name, const std::string& placeholder, const std::string& help,
                   const std::function<void(const std::string&)>& take) {
  syntax_.parameters.push_back({Kind::kValue, name, placeholder, help, take});
}

void Options::file(const std::string& name, std::string& value, const std::string& help) {
  text(name, "FILE", help, [&value](const std::string& given) {
    if (given == "-") throw InvalidArgument("this must be a file, not a standard stream");
    value = given;
  });
}

void Options::words(const std::string& name, std::vector<std::string>& value,
                    const std::string& help) {
  syntax_.parameters.push_back(
      {Kind::kWords, name, "", help, [&value](const std::string& word) { value.push_back(word); }});
}

void Options::command(const std::string& name, std::vector<std::string>& value,
                      const std::string& help) {
  words(name, value, help);
  syntax_.parameters.back().kind = Kind::kCommand;
}

void Options::require(const std::string& name) { syntax_.find(name).required = true; }

void Options::allow_one_of(std::initializer_list<const char*> names) {
  syntax_.alternatives.emplace_back(names.begin(), names.end());
}

void CommandLine::declare(const std::string& name, const std::string& summary,
                          const std::string& example, Factory make) {
  subcommands_.push_back({name, summary, example, make});
}

std::string CommandLine::help() const {
  std::string text =
      "Answers the Solitaire puzzle (HDU 1401) from a database: can the pieces get from one\n"
      "position to another within 8 steps and jumps?\n"
      "Usage: solitaire-db SUBCOMMAND [OPTIONS]\n" +
      options_heading() + help_line("--version", "Print the version") + "\nSubcommands:\n";
  for (const Entry& each : subcommands_) text += help_line(each.name, each.summary);
  return text + "\nExample:\n  solitaire-db build && solitaire-db query pairs.txt\n";
}

Exit CommandLine::run(int count, const char* const* arguments) const {
  if (count < 2)
    throw InvalidArgument("name a subcommand, such as build or query; see solitaire-db --help");
  const std::string_view name = arguments[1];
  if (name == "--help" || name == "-h" || name == "--version") {
    print(name == "--version" ? "solitaire-db " SOLITAIRE_VERSION "\n" : help());
    return Exit::kDone;
  }
  const auto chosen = std::ranges::find(subcommands_, name, &Entry::name);
  if (chosen == subcommands_.end()) {
    throw InvalidArgument(format_text(
        "'{}' is not a subcommand, which must come first; see solitaire-db --help", excerpt(name)));
  }

  Syntax syntax;
  const std::unique_ptr<Command> command = chosen->make(Options(syntax));
  bool wants_help = false;
  try {
    wants_help = !syntax.read({arguments + 1, arguments + count});
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(format_text("{}; see solitaire-db {} --help", error.what(), name));
  }
  require_safe_standard_output(input_files(syntax));
  if (wants_help) {
    print(format_text("{}\n{}\nExample:\n  {}\n", chosen->summary, syntax.help(name),
                      chosen->example));
    return Exit::kDone;
  }
  syntax.apply();
  return command->run();
}

}  // namespace solitaire::cli
