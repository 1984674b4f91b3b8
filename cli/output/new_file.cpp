#include "cli/output/new_file.hpp"

#include <fcntl.h>

#include <cerrno>

namespace solitaire::cli {

std::optional<OutputFile> create_new_file(const std::filesystem::path& path) {
  const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.is_open()) return OutputFile(path, {});
  if (errno != EEXIST) throw_io_error("cannot write " + path.string(), errno);
  return std::nullopt;
}

}  // namespace solitaire::cli
