// Thin wrappers around the operating system's calls for files and memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

namespace solitaire {

/// Throws IoError with the message "WHAT: the reason that `code` stands for".
[[noreturn]] void throw_io_error(std::string_view what, int code);

class FileDescriptor {
 public:
  /// Takes ownership. A negative number stands for no file.
  explicit FileDescriptor(int number = -1) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor();

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

/// Writes all of `text`, waiting even if the descriptor is non-blocking. Returns 0, or the errno
/// that stopped it.
[[nodiscard]] int write_all(int descriptor, std::string_view text);

/// The absolute path that `path` leads to, even through a link to a file that does not exist yet.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path,
                                                 std::error_code& error);

/// Gives the open file `to` the owner, group, mode and access control list of the file `from`, if
/// that exists. Only root may give a file away, so the owner or the group may change. Throws
/// IoError if the former group would lose any right, or the former owner might be unable to read
/// the file.
void copy_access(const std::filesystem::path& from, int to);

/// Zeroed memory that costs nothing until it is touched.
class LazyMemory {
 public:
  explicit LazyMemory(std::size_t size);
  LazyMemory(const LazyMemory&) = delete;
  LazyMemory& operator=(const LazyMemory&) = delete;
  ~LazyMemory();

  [[nodiscard]] std::uint8_t* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Asks the system for pages before they are used, which is faster than a page fault for each.
  /// `offset` must be a multiple of the page size, and less than size().
  void populate(std::size_t offset, std::size_t bytes) const;

 private:
  std::uint8_t* data_;
  std::size_t size_;
};

}  // namespace solitaire
