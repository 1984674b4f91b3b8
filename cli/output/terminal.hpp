// Standard output, standard error, and the files that commands write.
#pragma once

#include <cstddef>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/system/files.hpp"

namespace solitaire::cli {

/// Whoever was reading the output has gone.
class ClosedPipe : public std::exception {};

/// Writes to standard output at once. Throws IoError or ClosedPipe.
void print(std::string_view text);

/// "solitaire-db: MESSAGE" and a line end, safe to show.
std::string message_line(std::string_view message);

/// Writes a message_line() to standard error.
void print_note(std::string_view message);

/// What standard output can show.
struct Screen {
  std::size_t width = 80;
  bool colour = false;

  /// The terminal's width or else COLUMNS; colour only on a terminal, and never with NO_COLOR.
  static Screen detect();
};

/// The variable's value; empty if it is not set.
std::string_view environment(const char* name);

/// A file that is emptied and written anew. Throws IoError.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  void write(std::string_view text) const;

 private:
  std::string failure_;
  FileDescriptor file_;
};

}  // namespace solitaire::cli
