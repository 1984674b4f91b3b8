#include "core/system/files.hpp"

#include <linux/limits.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <string>
#include <system_error>

#include "solitaire/errors.hpp"

// The headers of glibc 2.28 lack this, although the kernel that runs the program may know it.
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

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
  struct stat old{};
  if (::stat(from.c_str(), &old) != 0) return;
  // Linux keeps a file's access control list in this attribute.
  constexpr const char* kAcl = "system.posix_acl_access";
  std::string acl(XATTR_SIZE_MAX, '\0');
  const ssize_t size = ::getxattr(from.c_str(), kAcl, acl.data(), acl.size());
  ::fremovexattr(to, kAcl);  // The new file may have inherited a list from its folder.
  const bool keeps_acl =
      size <= 0 || ::fsetxattr(to, kAcl, acl.data(), static_cast<std::size_t>(size), 0) == 0;
  const bool keeps_mode = ::fchmod(to, old.st_mode) == 0;
  const bool keeps_group = ::fchown(to, static_cast<uid_t>(-1), old.st_gid) == 0;
  const bool keeps_owner = ::fchown(to, old.st_uid, static_cast<gid_t>(-1)) == 0;

  // Some file systems refuse these calls, but give every file the same owner and mode anyway.
  struct stat now{};
  ::fstat(to, &now);
  // A former group has only the rights of others. A former owner may or may not be in the group.
  const bool group_is_safe = (old.st_mode >> 3 & ~old.st_mode & S_IRWXO) == 0;
  const bool owner_is_safe = old.st_uid == 0 || (~old.st_mode & (S_IRGRP | S_IROTH)) == 0;
  if (keeps_acl && (keeps_mode || now.st_mode == old.st_mode) &&
      (keeps_group || now.st_gid == old.st_gid || group_is_safe) &&
      (keeps_owner || now.st_uid == old.st_uid || owner_is_safe)) {
    return;
  }
  throw IoError("cannot keep the owner, group and permissions of " + from.string() +
                ", so replacing it could lock its users out; run this as root, remove the file "
                "first, or name another file");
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
