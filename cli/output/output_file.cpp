#include "cli/output/output_file.hpp"

#include <fcntl.h>

#include <cerrno>

#include "core/format/lmdb_file.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {

namespace fs = std::filesystem;

void require_safe_output(const fs::path& path, std::span<const std::string> inputs) {
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) return;
  const auto refuse = [&](std::string_view what) {
    throw InvalidArgument(
        format_text("writing {} would overwrite {}; name another file", path.string(), what));
  };
  if (is_lmdb_file(path)) refuse("a database");
  if (fs::equivalent(path, "/dev/stdout", unknown)) refuse("the standard output");
  for (const std::string& input : inputs) {
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, unknown)) refuse("an input");
  }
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
