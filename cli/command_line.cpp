#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <sstream>

#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

// CLI11 takes an argument such as "[a,b]" or "{}" for a list and rewrites it. A last byte that no
// argument can hold keeps it whole.
std::string escape_argument(std::string argument) {
  if (argument.ends_with(']') || argument.ends_with('}')) argument += '\0';
  return argument;
}

std::string unescape_argument(std::string argument) {
  if (argument.ends_with('\0')) argument.pop_back();
  return argument;
}

// One line an option, without CLI11's notes on types and exclusions.
class PlainFormatter : public CLI::Formatter {
 public:
  PlainFormatter() { column_width(26); }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_size() == 0 ? ""
                                                                    : " " + option->get_type_name();
  }
};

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
  app_.add_flag(name, value, help)->disable_flag_override();
}

void Options::text(const std::string& name, const std::string& placeholder, const std::string& help,
                   const std::function<void(const std::string&)>& take) {
  const auto take_or_explain = [name, take](const std::string& given) {
    try {
      if (given.empty()) throw InvalidArgument("the value is empty");
      take(unescape_argument(given));
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(format_text("{}: {}", name, error.what()));
    }
  };
  app_.add_option_function<std::string>(name, take_or_explain, help)->type_name(placeholder);
}

void Options::file(const std::string& name, std::string& value, const std::string& help) {
  text(name, "FILE", help, [&value](const std::string& given) {
    if (given == "-") throw InvalidArgument("this must be a file, not a standard stream");
    value = given;
  });
}

void Options::words(const std::string& name, std::vector<std::string>& value,
                    const std::string& help) {
  app_.add_option(name, value, help)->transform(unescape_argument);
}

void Options::require(const std::string& name) { app_.get_option(name)->required(); }

void Options::allow_one_of(std::initializer_list<const char*> names) {
  for (const auto* first = names.begin(); first != names.end(); ++first) {
    for (const auto* second = first + 1; second != names.end(); ++second) {
      app_.get_option(*first)->excludes(*second);
    }
  }
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>(
          "Answers the Solitaire puzzle (HDU 1401) from a database: can the pieces get from one\n"
          "position to another within 8 steps and jumps?",
          "solitaire-db")) {
  app_->formatter(std::make_shared<PlainFormatter>());
  app_->set_version_flag("--version", "solitaire-db " SOLITAIRE_VERSION);
  app_->require_subcommand(0, 1);
  app_->footer("Example:\n  solitaire-db build && solitaire-db query pairs.txt");
}

CommandLine::~CommandLine() = default;

void CommandLine::declare(const std::string& name, const std::string& summary,
                          const std::string& example,
                          const std::function<std::unique_ptr<Command>(Options)>& make) {
  CLI::App* subcommand = app_->add_subcommand(name, summary)->footer("Example:\n  " + example);
  // Declaring only the chosen subcommand's options shortens every start.
  subcommand->preparse_callback(
      [this, subcommand, make](std::size_t) { chosen_ = make(Options(*subcommand)); });
}

Exit CommandLine::run(int count, const char* const* arguments) {
  std::vector<std::string> last_first;
  for (int index = count - 1; index > 0; --index)
    last_first.push_back(escape_argument(arguments[index]));
  try {
    app_->parse(last_first);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app_->exit(request, text);
    print(text.str());
    return Exit::kDone;
  } catch (const CLI::ParseError& error) {
    const std::string subcommand = chosen_ ? app_->get_subcommands().front()->get_name() + ' ' : "";
    throw InvalidArgument(format_text("{}; see solitaire-db {}--help", error.what(), subcommand));
  }
  if (!chosen_) {
    throw InvalidArgument("name a subcommand, such as build or query; see solitaire-db --help");
  }
  return chosen_->run();
}

}  // namespace solitaire::cli
