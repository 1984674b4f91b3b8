#include "cli/syntax.hpp"

#include <getopt.h>

#include <algorithm>
#include <stdexcept>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

using Kind = Parameter::Kind;

// What getopt_long returns, given kShortOptions, which also keeps the arguments in order.
constexpr const char* kShortOptions = "-:h";
enum Found { kEnd = -1, kLongOption = 0, kWord = 1, kHelp = 'h' };

std::vector<option> long_options(const std::vector<Parameter>& parameters) {
  std::vector<option> options{{"help", no_argument, nullptr, kHelp}};
  for (const Parameter& each : parameters) {
    if (!each.is_option()) continue;
    options.push_back({each.name.c_str() + 2,
                       each.kind == Kind::kFlag ? no_argument : required_argument, nullptr,
                       kLongOption});
  }
  options.push_back({});
  return options;
}

Parameter* find_kind(Syntax& syntax, Kind kind) {
  const auto found = std::ranges::find(syntax.parameters, kind, &Parameter::kind);
  return found == syntax.parameters.end() ? nullptr : &*found;
}

void add_word(Parameter* words, const char* word) {
  if (words == nullptr)
    throw InvalidArgument(format_text("unexpected argument '{}'", excerpt(word)));
  words->given.emplace_back(word);
}

// `value` is null if there is none. Abbreviations are refused, as a new option could break them.
void add_option(Syntax& syntax, std::string_view argument, const char* value) {
  const std::string_view name = argument.substr(0, argument.find('='));
  const bool joined = name != argument;
  const auto found = std::ranges::find(syntax.parameters, name, &Parameter::name);
  if (found == syntax.parameters.end())
    throw InvalidArgument(format_text("unknown option {}", excerpt(name)));
  const auto refuse = [&](std::string_view fault) {
    throw InvalidArgument(format_text("{}: {}", name, fault));
  };
  if (found->kind == Kind::kFlag) {
    if (joined) refuse("this option takes no value");
    found->given.emplace_back();
    return;
  }
  // An unset shell variable makes "--db $FILE --force" read "--db --force".
  if (value == nullptr || (!joined && std::string_view(value).starts_with("--")))
    refuse("the value is missing");
  if (*value == '\0') refuse("the value is empty");
  if (!found->given.empty()) refuse("this option is given twice");
  found->given.emplace_back(value);
}

void check_combination(Syntax& syntax) {
  for (const Parameter& each : syntax.parameters) {
    if (each.required && each.given.empty()) {
      throw InvalidArgument(each.name + " is required" +
                            (each.kind == Kind::kCommand ? ", after --" : ""));
    }
  }
  for (const auto& names : syntax.alternatives) {
    const std::string* chosen = nullptr;
    for (const std::string& name : names) {
      if (syntax.find(name).given.empty()) continue;
      if (chosen != nullptr) throw InvalidArgument(format_text("{} excludes {}", *chosen, name));
      chosen = &name;
    }
  }
}

}  // namespace

Parameter& Syntax::find(std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end()) throw std::logic_error(format_text("{} is not declared", name));
  return *found;
}

bool Syntax::read(std::span<const char* const> arguments) {
  const std::vector<option> options = long_options(parameters);
  Parameter* const words = find_kind(*this, Kind::kWords);
  for (;;) {
    const auto next = static_cast<std::size_t>(optind);
    const int found =
        ::getopt_long(static_cast<int>(arguments.size()), const_cast<char**>(arguments.data()),
                      kShortOptions, options.data(), nullptr);
    if (found == kEnd) break;
    if (found == kHelp) return false;
    if (found == kWord) {
      add_word(words, optarg);
    } else {
      add_option(*this, arguments[next], found == kLongOption ? optarg : nullptr);
    }
  }
  Parameter* const command = find_kind(*this, Kind::kCommand);
  for (const char* argument : arguments.subspan(static_cast<std::size_t>(optind)))
    add_word(command != nullptr ? command : words, argument);
  check_combination(*this);
  return true;
}

void Syntax::apply() const {
  for (const Parameter& each : parameters) {
    try {
      for (const std::string& text : each.given) each.take(text);
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(format_text("{}: {}", each.name, error.what()));
    }
  }
}

std::string Syntax::help(std::string_view subcommand) const {
  std::string usage = format_text("Usage: solitaire-db {} [OPTIONS]", subcommand);
  std::string command;
  std::string arguments;
  std::string options = options_heading();
  for (const Parameter& each : parameters) {
    const std::string term =
        each.kind == Kind::kValue ? each.name + ' ' + each.placeholder : each.name;
    (each.is_option() ? options : arguments) += help_line(term, each.help);
    if (each.is_option() && !each.required) continue;
    const std::string form =
        (each.kind == Kind::kCommand ? "-- " : "") + term + (each.is_option() ? "" : "...");
    (each.kind == Kind::kCommand ? command : usage) +=
        each.required ? ' ' + form : " [" + form + ']';
  }
  return usage + command + '\n' + (arguments.empty() ? "" : "\nArguments:\n") + arguments + options;
}

std::string help_line(std::string_view term, std::string_view meaning) {
  return format_text("  {:22}  {}\n", term, meaning);
}

std::string options_heading() {
  return "\nOptions:\n" + help_line("-h, --help", "Print this help");
}

}  // namespace solitaire::cli
