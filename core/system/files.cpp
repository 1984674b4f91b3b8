#include "core/system/files.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <string>
#include <system_error>

#include "solitaire/errors.hpp"

namespace solitaire {

void throw_io_error(std::string_view what, int code) {
  throw IoError(std::string(what) + ": " + std::generic_category().message(code));
}

FileDescriptor::~FileDescriptor() {
  if (is_open()) ::close(number_);
}

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd output{descriptor, POLLOUT, 0};
      ::poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

std::filesystem::path follow_links(std::filesystem::path path, std::error_code& error) {
  namespace fs = std::filesystem;
  constexpr int kMostLinks = 40;  // As many as Linux follows.
  path = fs::absolute(path, error);
  for (int links = 0; !error; ++links) {
    path = fs::weakly_canonical(path, error);
    if (std::error_code absent; error || !fs::is_symlink(path, absent)) break;
    path = path.parent_path() / fs::read_symlink(path, error);
    if (links == kMostLinks) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  return path;
}

void copy_access(const std::filesystem::path& from, int to) {
  struct stat old {};
  if (::stat(from.c_str(), &old) != 0) return;
  const bool keeps_owner = ::fchown(to, old.st_uid, static_cast<gid_t>(-1)) == 0;
  const bool keeps_group = ::fchown(to, static_cast<uid_t>(-1), old.st_gid) == 0;
  ::fchmod(to, old.st_mode);
  const bool group_reads = (old.st_mode & S_IRGRP) != 0;
  if ((old.st_mode & S_IROTH) != 0 || (group_reads ? keeps_group : keeps_owner)) return;
  throw IoError("cannot keep the owner and group of " + from.string() +
                ", so replacing it would lock its users out; name another file");
}

LazyMemory::LazyMemory(std::size_t size)
    : data_(static_cast<std::uint8_t*>(::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
      size_(size) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
}

void LazyMemory::populate(std::size_t offset, std::size_t bytes) const {
  // A kernel that refuses still supplies the pages when they are touched.
  ::madvise(data_ + offset, std::min(bytes, size_ - offset), MADV_POPULATE_WRITE);
}

LazyMemory::~LazyMemory() { ::munmap(data_, size_); }

}  // namespace solitaire
