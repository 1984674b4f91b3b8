#pragma once

#include <stdexcept>
#include <string>

namespace solitaire {

/// The base of every exception that the library throws on its own account.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked for something that the game or the database does not have.
class InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// The operating system refused to read or write.
class IoError : public Error {
 public:
  using Error::Error;
};

/// Nothing exists at the database's path.
class MissingDatabase : public Error {
 public:
  using Error::Error;
};

/// The file is not a whole database in a format that this release reads.
class DamagedDatabase : public Error {
 public:
  enum class Cause {
    kDamage,
    /// It was written to while it was open. What it holds now may be sound.
    kChangedWhileOpen,
    /// upgrade() makes it readable.
    kOlderFormat,
    kNewerFormat,
    /// Nothing shows that it is one of ours.
    kNotADatabase,
  };

  explicit DamagedDatabase(const std::string& message, Cause cause = Cause::kDamage)
      : Error(message), cause_(cause) {}

  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace solitaire
