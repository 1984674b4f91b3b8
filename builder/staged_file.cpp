#include "builder/staged_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "core/format/manifest.hpp"

namespace solitaire {

namespace fs = std::filesystem;

StagedFile::StagedFile(const fs::path& target, bool replace) : replace_(replace) {
  if (!target.has_filename()) {
    throw InvalidArgument("'" + target.string() + "' is not the name of a file");
  }
  std::error_code error;
  target_ = follow_links(target, error);  // A link to a database keeps pointing at it.
  if (!error) fs::create_directories(target_.parent_path(), error);
  if (error) throw_io_error("cannot write " + target.string(), error.value());
  path_ = target_.parent_path() / ("." + target_.filename().string() + ".partial");
  // If a killed build left its file, a refusal waits for the lock, so that it can remove that.
  if (!fs::exists(path_, error)) require_replaceable();
  lock();
  try {
    require_replaceable();
    copy_access(target_, lock_.get());
  } catch (...) {
    ::unlink(path_.c_str());
    throw;
  }
  // That was a trial, so that a refusal comes before the long build. It may have left the file
  // read-only, so the build gets a fresh one.
  if (::unlink(path_.c_str()) != 0) throw_io_error("cannot write " + target.string(), errno);
  lock();
}

StagedFile::~StagedFile() {
  if (!published_) ::unlink(path_.c_str());
}

void StagedFile::require_replaceable() const {
  std::error_code ignored;
  const fs::file_status status = fs::status(target_, ignored);
  if (!fs::exists(status)) return;
  if (!fs::is_regular_file(status)) {
    throw InvalidArgument(target_.string() + " is a folder or a device; name a file");
  }
  if (fs::file_size(target_, ignored) != 0 && !is_our_database(target_)) {
    throw InvalidArgument(
        target_.string() +
        " exists and is not recognisably a solitaire-db database; name another file");
  }
  if (replace_) return;
  throw DatabaseExists(target_.string() + " exists; set BuildOptions::replace to replace it");
}

void StagedFile::lock() {
  const auto remove_and_fail = [&] {
    const int error = errno;
    ::unlink(path_.c_str());
    throw_io_error("cannot write " + target_.string(), error);
  };
  for (;;) {
    lock_ = FileDescriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!lock_.is_open()) throw_io_error("cannot write " + target_.string(), errno);
    // On SMB, LMDB could not write to a locked range. So the lock is on one byte far past the end.
    struct flock range{};
    range.l_type = F_WRLCK;
    range.l_start = off_t{1} << 62;
    range.l_len = 1;
    if (::fcntl(lock_.get(), F_OFD_SETLK, &range) != 0) {
      if (errno != EAGAIN && errno != EACCES) remove_and_fail();
      throw IoError("another build is writing " + target_.string() + "; wait for it to end");
    }
    // The last holder may have published or removed this file between the open and the lock.
    struct stat locked{};
    struct stat named{};
    if (::fstat(lock_.get(), &locked) != 0) remove_and_fail();
    if (::stat(path_.c_str(), &named) == 0 && named.st_ino == locked.st_ino) break;
  }
  if (::ftruncate(lock_.get(), 0) != 0) remove_and_fail();
}

void StagedFile::publish() {
  require_replaceable();
  copy_access(target_, lock_.get());
  if (std::rename(path_.c_str(), target_.c_str()) != 0) {
    throw_io_error("cannot write " + target_.string(), errno);
  }
  published_ = true;
  // A failure here is harmless: at worst, a power cut brings back the whole old file.
  const FileDescriptor folder(::open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  ::fsync(folder.get());
}

}  // namespace solitaire
