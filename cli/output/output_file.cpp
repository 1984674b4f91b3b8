#include "cli/output/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <iomanip>
#include <random>

#include "cli/common/signals.hpp"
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

// Whether the file holds only lines such as "NO", "YES" and "YES 2 4,4-3,4 5,4-7,4".
bool holds_answers(const fs::path& file) {
  std::ifstream stream(file);
  bool has_verdict = false;
  for (std::string word; stream >> std::setw(32) >> word;) {
    const bool is_detail = word.find_first_not_of("0123456789,->") == std::string::npos;
    if (word != "YES" && word != "NO" && !(has_verdict && is_detail)) return false;
    has_verdict = true;
  }
  return has_verdict;
}

// If the file is not of this kind: the endings of a name that would make it so. Otherwise null.
const char* endings_needed(const fs::path& file, FileKind kind) {
  const fs::path ending = file.extension();
  if (kind == FileKind::kPairs) return ending == ".in" ? nullptr : ".in";
  if (kind == FileKind::kPicture) return ending == ".svg" ? nullptr : ".svg";
  return ending == ".out" || ending == ".ans" || holds_answers(file) ? nullptr : ".out or .ans";
}

// A name such as /dev/fd/3 may lead to a regular file, but whoever opened that would not see a new
// file that was renamed over it.
bool is_stream(const fs::path& path) {
  std::error_code unknown;
  if (fs::exists(path, unknown) && !fs::is_regular_file(path, unknown)) return true;
  const std::string folder = fs::canonical(path.parent_path(), unknown);
  return fs::is_symlink(path, unknown) && (folder == "/dev" || folder.starts_with("/proc/"));
}

fs::path hidden_name_in(const fs::path& folder) {
  static std::random_device random;
  return folder / format_text(".solitaire-db-{:08x}{:08x}", random(), random());
}

}  // namespace

void require_safe_output(const fs::path& path, FileKind kind, std::span<const std::string> inputs) {
  FileStatus file{};
  if (::stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return;
  const char* what = at_risk(path.c_str(), file, inputs);
  if (FileStatus output{}; ::fstat(STDOUT_FILENO, &output) == 0 && is_same(file, output)) {
    what = "the standard output";
  }
  if (what != nullptr) {
    throw InvalidArgument(
        format_text("writing {} would overwrite {}; name another file", path.string(), what));
  }
  if (file.st_size == 0) return;
  const fs::path real = fs::is_symlink(path) ? fs::weakly_canonical(path) : path;
  if (const char* endings = endings_needed(real, kind)) {
    throw InvalidArgument(
        format_text("this would overwrite {}; name a new file, or one that ends in {}",
                    real.string(), endings));
  }
}

void require_safe_standard_output(std::span<const std::string> inputs) {
  FileStatus file{};
  if (::fstat(STDOUT_FILENO, &file) != 0 || !S_ISREG(file.st_mode)) return;
  if (const char* what = at_risk("/dev/stdout", file, inputs)) {
    throw InvalidArgument(format_text("standard output goes to {}; send it to another file", what));
  }
}

OutputFile::OutputFile(const fs::path& path, FileKind kind, std::span<const std::string> inputs)
    : failure_("cannot write " + path.string()) {
  require_safe_output(path, kind, inputs);
  if (is_stream(path)) {
    file_ = FileDescriptor(::open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
  } else {
    std::error_code error;
    target_ = follow_links(path, error);
    if (error) throw_io_error(failure_, error.value());
    // Renaming would replace even a file that its owner has made read-only.
    if (::access(target_.c_str(), W_OK) != 0 && errno != ENOENT) throw_io_error(failure_, errno);
    staged_ = hidden_name_in(target_.parent_path());
    remove_if_killed(staged_.native());
    file_ = FileDescriptor(::open(staged_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  }
  if (!file_.is_open()) throw_io_error(failure_, errno);
  try {
    if (!staged_.empty()) copy_access(target_, file_.get());
  } catch (const IoError&) {
    ::unlink(staged_.c_str());
    throw;
  }
}

OutputFile::~OutputFile() {
  if (!staged_.empty()) ::unlink(staged_.c_str());
}

void OutputFile::write(std::string_view text) const {
  if (const int error = write_all(file_.get(), text)) throw_io_error(failure_, error);
}

void OutputFile::commit() {
  if (staged_.empty()) return;
  // Old contents go only once the new ones are safely on the disk.
  if (fs::exists(target_) && ::fsync(file_.get()) != 0) throw_io_error(failure_, errno);
  if (::rename(staged_.c_str(), target_.c_str()) != 0) throw_io_error(failure_, errno);
  staged_.clear();
}

OutputFolder::OutputFolder(const fs::path& path) : failure_("cannot write " + path.string()) {
  defer_interrupts();
  std::error_code error;
  const auto without_slash = [](const fs::path& name) { return (name / "").parent_path(); };
  target_ = without_slash(follow_links(without_slash(path), error));
  staged_ = hidden_name_in(fs::exists(target_) ? target_ : target_.parent_path());
  if (!error) fs::create_directories(staged_, error);
  if (error) throw_io_error(failure_, error.value());
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(staged_, ignored);
}

void OutputFolder::commit() const {
  throw_if_interrupted();
  if (staged_.parent_path() != target_) {
    if (::rename(staged_.c_str(), target_.c_str()) != 0) throw_io_error(failure_, errno);
    return;
  }
  // The folder was there before, and may hold other files, so the new ones move one at a time.
  const std::vector<fs::path> files(fs::directory_iterator{staged_}, {});
  for (auto next = files.begin(); next != files.end(); ++next) {
    if (::rename(next->c_str(), (target_ / next->filename()).c_str()) == 0) continue;
    const int error = errno;
    while (next != files.begin()) ::unlink((target_ / (--next)->filename()).c_str());
    throw_io_error(failure_, error);
  }
}

}  // namespace solitaire::cli
