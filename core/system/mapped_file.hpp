#pragma once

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
  static constexpr std::size_t kSlack = std::size_t{1} << 20;

  /// Throws IoError, which calls the file `name`.
  MappedFile(FileDescriptor file, const std::string& name);

  [[nodiscard]] ByteSpan bytes() const { return {start_.get(), size_}; }

  /// Copies a part of bytes() without touching it, which costs a tenth of a page fault. Fails if
  /// that would mean waiting for the disk, where the map's reading ahead is better.
  [[nodiscard]] bool copy_if_cached(ByteSpan part, void* to) const;

  /// Whether some of bytes() can no longer be read. It costs half of the next.
  [[nodiscard]] bool is_cut_short() const;

  /// Whether the file's size or its time of modification is other than when it was mapped.
  [[nodiscard]] bool has_changed() const;

 private:
  FileDescriptor file_;
  std::size_t size_ = 0;
  timespec modified_{};
  std::shared_ptr<std::uint8_t> start_;
};

}  // namespace solitaire
