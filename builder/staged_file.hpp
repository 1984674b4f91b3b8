#pragma once

#include <filesystem>

#include "core/system/files.hpp"

namespace solitaire {

/// An empty, locked file beside its target, which takes the target's name when it is whole and is
/// removed otherwise. Its own name is fixed, so one left by a killed build is reused by the next.
class StagedFile {
 public:
  /// Throws InvalidArgument if the target is in the way, and IoError.
  StagedFile(const std::filesystem::path& target, bool replace);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// The contents must be on the disk already.
  void publish();

 private:
  void require_replaceable() const;
  void lock();

  std::filesystem::path target_;
  std::filesystem::path path_;
  bool replace_;
  bool published_ = false;
  FileDescriptor lock_;
};

}  // namespace solitaire
