#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace solitaire::cli {

/// An option, or a list of arguments that are not options.
struct Parameter {
  enum class Kind { kFlag, kValue, kWords, kCommand };

  Kind kind;
  std::string name;
  std::string placeholder;
  std::string help;
  /// Called with each of `given`, by Syntax::apply().
  std::function<void(const std::string&)> take;
  bool required = false;
  std::vector<std::string> given{};

  [[nodiscard]] bool is_option() const { return kind == Kind::kFlag || kind == Kind::kValue; }
};

/// What one subcommand accepts. CLI11 reads it, but lays out help differently in each release, so
/// that is done here.
struct Syntax {
  std::vector<Parameter> parameters;
  /// At most one name of each list may be given.
  std::vector<std::vector<std::string>> alternatives;

  /// Throws std::logic_error if there is none.
  Parameter& find(std::string_view name);

  /// Shares out the arguments, the first of which is the subcommand, among the parameters. Returns
  /// false if they ask for help. Throws InvalidArgument.
  [[nodiscard]] bool read(std::span<const char* const> arguments);

  /// Hands over what read() found, in the order of the parameters. Throws InvalidArgument.
  void apply() const;

  /// The usage line, and a line per parameter.
  [[nodiscard]] std::string help(std::string_view subcommand) const;
};

/// A line of help, in two columns.
std::string help_line(std::string_view term, std::string_view meaning);

/// The start of every list of options.
std::string options_heading();

}  // namespace solitaire::cli
