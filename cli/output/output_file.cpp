#include "cli/output/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "core/format/lmdb_reader.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

using FileStatus = struct stat;

bool is_same(const FileStatus& one, const FileStatus& other) {
  return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

// What writing to the regular file would destroy, or null.
const char* at_risk(const char* path, const FileStatus& file, std::span<const std::string> inputs) {
  if (file.st_size > 0 && is_lmdb_file(path)) return "a database";
  for (const std::string& name : inputs) {
    FileStatus input{};
    const int error = name == "-" ? ::fstat(STDIN_FILENO, &input) : ::stat(name.c_str(), &input);
    if (error == 0 && is_same(file, input)) return "an input";
  }
  return nullptr;
}

}  // namespace

void require_safe_output(const fs::path& path, std::span<const std::string> inputs) {
  FileStatus file{};
  if (::stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return;
  const char* what = at_risk(path.c_str(), file, inputs);
  if (FileStatus output{}; ::fstat(STDOUT_FILENO, &output) == 0 && is_same(file, output))
    what = "the standard output";
  if (what != nullptr) {
    throw InvalidArgument(
        format_text("writing {} would overwrite {}; name another file", path.string(), what));
  }
}

void require_safe_standard_output(std::span<const std::string> inputs) {
  FileStatus file{};
  if (::fstat(STDOUT_FILENO, &file) != 0 || !S_ISREG(file.st_mode)) return;
  if (const char* what = at_risk("/dev/stdout", file, inputs))
    throw InvalidArgument(format_text("standard output goes to {}; send it to another file", what));
}

void require_same_kind(const fs::path& path, std::string_view extension) {
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown) || fs::file_size(path, unknown) == 0 ||
      path.extension() == extension)
    return;
  throw InvalidArgument(
      format_text("this would overwrite {}; name a new file, or one that ends in {}", path.string(),
                  extension));
}

OutputFile::OutputFile(const fs::path& path, std::span<const std::string> inputs)
    : failure_("cannot write " + path.string()) {
  require_safe_output(path, inputs);
  file_ = FileDescriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file_.is_open()) throw_io_error(failure_, errno);
}

void OutputFile::write(std::string_view text) const {
  if (const int error = write_all(file_.get(), text)) throw_io_error(failure_, error);
}

}  // namespace solitaire::cli
