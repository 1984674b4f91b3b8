#include "builder/staged_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "solitaire/errors.hpp"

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
  // Even a build that refuses clears up after a killed one.
  if (!fs::exists(path_, error)) require_replaceable();
  lock();
  try {
    require_replaceable();
  } catch (const InvalidArgument&) {
    ::unlink(path_.c_str());
    throw;
  }
}

StagedFile::~StagedFile() {
  if (!published_) ::unlink(path_.c_str());
}

void StagedFile::require_replaceable() const {
  std::error_code ignored;
  const fs::file_status status = fs::status(target_, ignored);
  if (!fs::exists(status)) return;
  if (!fs::is_regular_file(status) && !fs::is_fifo(status)) {
    throw InvalidArgument(target_.string() + " is a folder or a device; name a file");
  }
  if (!replace_) throw InvalidArgument(target_.string() + " exists; --force replaces it");
}

void StagedFile::lock() {
  const auto fail = [&] { throw_io_error("cannot write " + target_.string(), errno); };
  for (;;) {
    lock_ = FileDescriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!lock_.is_open()) fail();
    if (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) fail();
      throw IoError("another build is writing " + target_.string() + "; wait for it to end");
    }
    // The last holder may have published or removed this file between the open and the lock.
    struct stat locked {};
    struct stat named {};
    if (::fstat(lock_.get(), &locked) != 0) fail();
    if (::stat(path_.c_str(), &named) == 0 && named.st_ino == locked.st_ino) break;
  }
  if (::ftruncate(lock_.get(), 0) != 0) fail();
}

void StagedFile::publish() {
  require_replaceable();
  if (std::rename(path_.c_str(), target_.c_str()) != 0) {
    throw_io_error("cannot write " + target_.string(), errno);
  }
  published_ = true;
  // Should this fail, a power cut brings back the old file, whole.
  const FileDescriptor folder(::open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  ::fsync(folder.get());
}

}  // namespace solitaire
