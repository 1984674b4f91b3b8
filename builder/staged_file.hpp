#pragma once

#include <filesystem>

#include "core/system/files.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {

/// The target is a database, and the caller did not ask to replace it.
class DatabaseExists : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

/// An empty, locked file beside its target. publish() renames it to the target; otherwise it is
/// removed. It always has the same name, so the next build removes one that a killed build left.
class StagedFile {
 public:
  /// Throws InvalidArgument if the target is in the way, and IoError.
  StagedFile(const std::filesystem::path& target, bool replace);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// The contents must be on the disk already. The file gets the old target's owner and access.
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
