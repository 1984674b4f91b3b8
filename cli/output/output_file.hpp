#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/system/files.hpp"

namespace solitaire::cli {

/// The rule for every output: throws InvalidArgument if `path` is a database, one of the files that
/// the run reads ("-" is standard input), or the file that standard output goes to.
void require_safe_output(const std::filesystem::path& path, std::span<const std::string> inputs);

/// The same rule for standard output, which a shell may have opened on any file.
void require_safe_standard_output(std::span<const std::string> inputs);

/// For an output whose name is easily forgotten or mistaken: throws InvalidArgument if `path` has
/// contents and does not end in `extension`.
void require_same_kind(const std::filesystem::path& path, std::string_view extension);

/// A file that is emptied and written anew. Throws as require_safe_output() does, and IoError.
class OutputFile {
 public:
  OutputFile(const std::filesystem::path& path, std::span<const std::string> inputs);
  void write(std::string_view text) const;

 private:
  std::string failure_;
  FileDescriptor file_;
};

}  // namespace solitaire::cli
