// Subcommands and their options: declaring them, reading them, and their help.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace solitaire::cli {

enum class Exit { kDone = 0, kDisagreement = 1, kBadInput = 2, kDatabaseOrIo = 3 };

/// Reads decimal digits, leading zeros and all. Throws InvalidArgument for anything else, and for a
/// number out of range.
std::uint64_t parse_number(std::string_view text, std::uint64_t low, std::uint64_t high);

struct Syntax;

/// Declares one subcommand's options. Whatever they refer to must outlive the parsing. Names of
/// options start with "--".
class Options {
 public:
  explicit Options(Syntax& syntax) : syntax_(syntax) {}

  void flag(const std::string& name, bool& value, const std::string& help);

  /// `take` gets the option's text, never empty, and may throw InvalidArgument.
  void text(const std::string& name, const std::string& placeholder, const std::string& help,
            const std::function<void(const std::string&)>& take);

  void file(const std::string& name, std::string& value, const std::string& help);

  /// `value` is a Number, or an optional one.
  template <typename Number, typename Value>
  void number(const std::string& name, const std::string& placeholder, Value& value, Number low,
              Number high, const std::string& help) {
    text(name, placeholder, help, [&value, low, high](const std::string& given) {
      value = static_cast<Number>(
          parse_number(given, static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(high)));
    });
  }

  /// The arguments that are not options. Those named FILE are inputs, which standard output may not
  /// go to.
  void words(const std::string& name, std::vector<std::string>& value, const std::string& help);

  /// Everything after the first "--", untouched. Without this, those arguments are words too.
  void command(const std::string& name, std::vector<std::string>& value, const std::string& help);

  void require(const std::string& name);
  void allow_one_of(std::initializer_list<const char*> names);

 private:
  Syntax& syntax_;
};

/// A subcommand. Its constructor takes an Options and declares them.
class Command {
 public:
  virtual ~Command() = default;
  virtual Exit run() = 0;
};

class CommandLine {
 public:
  template <typename Subcommand>
  void add(const std::string& name, const std::string& summary, const std::string& example) {
    declare(name, summary, example, [](Options options) -> std::unique_ptr<Command> {
      return std::make_unique<Subcommand>(options);
    });
  }

  /// Runs the chosen subcommand, or prints the help or the version. Throws InvalidArgument.
  Exit run(int count, const char* const* arguments) const;

 private:
  using Factory = std::unique_ptr<Command> (*)(Options);

  struct Entry {
    std::string name;
    std::string summary;
    std::string example;
    Factory make;
  };

  void declare(const std::string& name, const std::string& summary, const std::string& example,
               Factory make);
  [[nodiscard]] std::string help() const;

  std::vector<Entry> subcommands_;
};

}  // namespace solitaire::cli
