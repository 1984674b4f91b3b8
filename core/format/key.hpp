#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/game/symmetry.hpp"

namespace solitaire {

/// Names a class: the positions that the board's symmetries carry into one another. The builder
/// leaves some numbers unused.
enum class ClassNumber : std::uint32_t {};

constexpr std::size_t index_of(ClassNumber number) { return static_cast<std::size_t>(number); }

/// Names a position as the image of its class's representative under a symmetry. A position with
/// symmetries of its own has as many keys.
class Key {
 public:
  constexpr Key() = default;
  constexpr Key(Orientation orientation, ClassNumber number)
      : code_(
            static_cast<std::uint32_t>(index_of(number) * kOrientations + index_of(orientation))) {}

  /// Stands for "no position".
  static constexpr Key none() { return from_code(UINT32_MAX); }

  static constexpr Key from_code(std::uint32_t code) {
    Key key;
    key.code_ = code;
    return key;
  }

  /// The class number times eight, plus the orientation.
  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }

  [[nodiscard]] constexpr Orientation orientation() const {
    return static_cast<Orientation>(code_ % kOrientations);
  }

  [[nodiscard]] constexpr ClassNumber class_number() const {
    return static_cast<ClassNumber>(code_ / kOrientations);
  }

  /// The key `count` class numbers on, in the same orientation.
  [[nodiscard]] constexpr Key plus(std::size_t count) const {
    return from_code(code_ + static_cast<std::uint32_t>(count * kOrientations));
  }

  friend bool operator==(Key, Key) = default;

 private:
  std::uint32_t code_ = 0;
};

/// Maps a position's key to a key of its image under one symmetry.
class KeySymmetry {
 public:
  constexpr explicit KeySymmetry(Orientation by) : changes_(kChanges[index_of(by)].data()) {}

  constexpr Key operator()(Key key) const {
    return Key::from_code(key.code() ^ changes_[index_of(key.orientation())]);
  }

 private:
  // [by][own]: the bits of orientation `own` that turning it flips.
  static constexpr auto kChanges = [] {
    std::array<std::array<std::uint8_t, kOrientations>, kOrientations> changes{};
    for (std::uint8_t by = 0; by < kOrientations; ++by) {
      for (std::uint8_t own = 0; own < kOrientations; ++own) {
        changes[by][own] =
            static_cast<std::uint8_t>(index_of(compose(Orientation{by}, Orientation{own})) ^ own);
      }
    }
    return changes;
  }();

  const std::uint8_t* changes_;
};

}  // namespace solitaire
