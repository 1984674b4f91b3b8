// Writes every output that the user names, so that no file is lost or left half written.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/system/files.hpp"

namespace solitaire::cli {

/// What an output holds. A file with contents is replaced only by another of its kind.
enum class FileKind { kAnswers, kPicture, kPairs };

/// Throws InvalidArgument if `path` is a database, one of the files that the run reads ("-" is
/// standard input), the file that standard output goes to, or a file of another kind.
void require_safe_output(const std::filesystem::path& path, FileKind kind,
                         std::span<const std::string> inputs);

/// Throws InvalidArgument if the shell has sent standard output to a database or an input.
void require_safe_standard_output(std::span<const std::string> inputs);

/// A file that appears whole or not at all. The text goes to a hidden file beside it, which
/// commit() renames. A pipe, a device or a name such as /dev/fd/3 is written directly.
///
/// Throws as require_safe_output() does, and IoError.
class OutputFile {
 public:
  OutputFile(const std::filesystem::path& path, FileKind kind,
             std::span<const std::string> inputs = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text) const;
  void commit();

 private:
  std::string failure_;
  std::filesystem::path target_;
  std::filesystem::path staged_;  // Empty unless a hidden file is waiting for commit().
  FileDescriptor file_;
};

/// New files that appear in a folder together or not at all. They are written into a hidden folder
/// first. From construction on, Ctrl-C waits for throw_if_interrupted(). Throws IoError.
class OutputFolder {
 public:
  explicit OutputFolder(const std::filesystem::path& path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  [[nodiscard]] OutputFile add(const std::string& name, FileKind kind) const {
    return {staged_ / name, kind};
  }

  void commit() const;

 private:
  std::string failure_;
  std::filesystem::path target_;
  std::filesystem::path staged_;
};

}  // namespace solitaire::cli
