#include "cli/syntax.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <stdexcept>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

using Kind = Parameter::Kind;

Parameter* find_kind(Syntax& syntax, Kind kind) {
  const auto found = std::ranges::find(syntax.parameters, kind, &Parameter::kind);
  return found == syntax.parameters.end() ? nullptr : &*found;
}

// CLI11 takes an argument such as "[a,b]" or "{}" for a list and rewrites it. A last byte that no
// argument can hold keeps it whole.
std::string escape_list(std::string argument) {
  if (argument.ends_with(']') || argument.ends_with('}')) argument += '\0';
  return argument;
}

std::string unescape_list(std::string argument) {
  if (argument.ends_with('\0')) argument.pop_back();
  return argument;
}

// CLI11 would take the next argument as the value of "--db=", and of "--db $UNSET --force".
void require_values(const Syntax& syntax, std::span<const char* const> arguments) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string_view argument = arguments[index];
    const char* next = index + 1 < arguments.size() ? arguments[index + 1] : "--";
    for (const Parameter& each : syntax.parameters) {
      if (each.kind != Kind::kValue) continue;
      if (argument == each.name + '=' || (argument == each.name && *next == '\0')) {
        throw InvalidArgument(each.name + ": the value is empty");
      }
      if (argument == each.name && std::string_view(next).starts_with("--")) {
        throw InvalidArgument(each.name + ": the value is missing");
      }
    }
  }
}

void declare(Syntax& syntax, CLI::App& app) {
  for (Parameter& each : syntax.parameters) {
    const auto keep = [&each](const CLI::results_t& values) {
      for (const std::string& value : values) each.given.push_back(unescape_list(value));
      return true;
    };
    if (each.kind == Kind::kFlag) {
      app.add_flag_callback(each.name, [&each] { each.given.emplace_back(); })
          ->disable_flag_override();
    } else if (each.kind == Kind::kValue) {
      app.add_option(each.name, keep);
    } else if (each.kind == Kind::kWords) {
      app.add_option(each.name, keep)->expected(0, -1)->allow_extra_args();
    }
  }
  for (const auto& names : syntax.alternatives) {
    for (auto first = names.begin(); first != names.end(); ++first) {
      std::for_each(first + 1, names.end(),
                    [&](const std::string& second) { app.get_option(*first)->excludes(second); });
    }
  }
}

[[noreturn]] void refuse_extra(const std::string& argument) {
  throw InvalidArgument(
      argument.starts_with('-')
          ? "unknown option " + excerpt(argument.substr(0, argument.find('=')))
          : format_text("unexpected argument '{}'", excerpt(unescape_list(argument))));
}

}  // namespace

Parameter& Syntax::find(std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end()) throw std::logic_error(format_text("{} is not declared", name));
  return *found;
}

bool Syntax::read(std::span<const char* const> arguments) {
  const auto hyphens = std::ranges::find(arguments, std::string_view("--"));
  require_values(*this, {arguments.begin(), hyphens});
  std::vector<std::string> last_first;
  for (auto next = hyphens; --next != arguments.begin();) last_first.push_back(escape_list(*next));
  CLI::App app;
  declare(*this, app);
  try {
    app.parse(last_first);
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    // A mistyped option is the likely cause of any other complaint.
    if (!app.remaining().empty()) refuse_extra(app.remaining().front());
    throw InvalidArgument(error.what());
  }

  if (arguments.end() - hyphens > 1) {
    Parameter* rest = find_kind(*this, Kind::kCommand);
    if (rest == nullptr) rest = find_kind(*this, Kind::kWords);
    if (rest == nullptr) refuse_extra(hyphens[1]);
    rest->given.insert(rest->given.end(), hyphens + 1, arguments.end());
  }
  for (const Parameter& each : parameters) {
    if (!each.required || !each.given.empty()) continue;
    throw InvalidArgument(each.name + " is required" +
                          (each.kind == Kind::kCommand ? ", after --" : ""));
  }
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
