#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <memory>
#include <string>

#include "core/system/bits.hpp"
#include "core/system/files.hpp"

namespace solitaire {

/// A regular file in memory, for reading. Safe to call from many threads at once.
class MappedFile {
 public:
  /// Readable bytes that follow the file's.
  static constexpr std::size_t kSlack = 1UZ << 20;

  /// Throws IoError, which calls the file `name`.
  MappedFile(FileDescriptor file, const std::string& name);

  [[nodiscard]] ByteSpan bytes() const { return {start_.get(), size_}; }

  /// Copies a part of bytes() by a system call, which is much cheaper than the page fault of first
  /// touching it. Returns false if it fails.
  [[nodiscard]] bool copy(ByteSpan part, void* to) const;

  /// The same, but it also fails if it would wait for the disk. That check makes it a little
  /// slower.
  [[nodiscard]] bool copy_if_cached(ByteSpan part, void* to) const;

  /// Whether some of bytes() can no longer be read. This is cheaper than has_changed().
  [[nodiscard]] bool is_cut_short() const;

  /// Whether the file's size or its time of modification is other than when it was mapped.
  [[nodiscard]] bool has_changed() const;

  /// Puts a copy of the file in the place of the map, at the same address, so that no later change
  /// to the file reaches bytes(). is_private() tells whether that succeeded before any change.
  void make_private() const;
  [[nodiscard]] bool is_private() const { return is_private_; }

 private:
  FileDescriptor file_;
  std::size_t size_ = 0;
  timespec modified_{};
  std::shared_ptr<std::uint8_t> start_;
  mutable std::atomic<bool> is_private_ = false;
};

}  // namespace solitaire
