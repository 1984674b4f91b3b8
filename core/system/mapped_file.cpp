#include "core/system/mapped_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace solitaire {

MappedFile::MappedFile(FileDescriptor file, const std::string& name) : file_(std::move(file)) {
  struct stat status{};
  if (::fstat(file_.get(), &status) != 0) throw_io_error("cannot read " + name, errno);
  size_ = static_cast<std::size_t>(status.st_size);
  modified_ = status.st_mtim;
  const auto map = [&](void* at, std::size_t size, int flags, int descriptor) {
    void* const start = ::mmap(at, size, PROT_READ, flags, descriptor, 0);
    if (start == MAP_FAILED) throw_io_error("cannot map " + name + " into memory", errno);
    return static_cast<std::uint8_t*>(start);
  };
  // The file goes over the front of a larger map of zeros.
  const std::size_t whole = size_ + kSlack;
  start_.reset(map(nullptr, whole, MAP_PRIVATE | MAP_ANONYMOUS, -1),
               [whole](std::uint8_t* start) { ::munmap(start, whole); });
  if (size_ > 0) map(start_.get(), size_, MAP_SHARED | MAP_FIXED, file_.get());
}

bool MappedFile::copy(ByteSpan part, void* to) const {
  return !is_private_ &&
         ::pread(file_.get(), to, part.size(), part.data() - start_.get()) == std::ssize(part);
}

bool MappedFile::copy_if_cached(ByteSpan part, void* to) const {
  const iovec target{to, part.size()};
  return !is_private_ && ::preadv2(file_.get(), &target, 1, part.data() - start_.get(),
                                   RWF_NOWAIT) == std::ssize(part);
}

bool MappedFile::is_cut_short() const {
  return ::lseek(file_.get(), 0, SEEK_END) < std::ssize(bytes());
}

bool MappedFile::has_changed() const {
  struct stat status{};
  return ::fstat(file_.get(), &status) != 0 || std::cmp_not_equal(status.st_size, size_) ||
         status.st_mtim.tv_sec != modified_.tv_sec || status.st_mtim.tv_nsec != modified_.tv_nsec;
}

void MappedFile::make_private() const {
  void* const copy =
      ::mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED) return;
  if (::pread(file_.get(), copy, size_, 0) != std::ssize(bytes()) ||
      ::mremap(copy, size_, size_, MREMAP_MAYMOVE | MREMAP_FIXED, start_.get()) == MAP_FAILED) {
    ::munmap(copy, size_);
    return;
  }
  // This check comes last, so that it also covers what other threads have just read from the map.
  is_private_ = !has_changed();
}

}  // namespace solitaire
