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

// Consecutive keys are grouped into cells, cells into words, words into sectors, and sectors into
// bands. A band has one sector for each orientation.
inline constexpr std::size_t kKeysPerCell = 256;
inline constexpr std::size_t kCellsPerWord = 64;
inline constexpr std::size_t kWordsPerSector = 8;
inline constexpr std::size_t kWordsPerBand = kWordsPerSector * kOrientations;
inline constexpr std::size_t kKeysPerSector = kKeysPerCell * kCellsPerWord * kWordsPerSector;
inline constexpr std::size_t kKeysPerBand = kKeysPerSector * kOrientations;

/// No game needs as many bands as this.
inline constexpr std::size_t kMaxBands = 64;

/// Names a position as the image of its class's representative under a symmetry. A position that
/// k symmetries leave unchanged has k keys.
class Key {
 public:
  constexpr Key() = default;
  constexpr Key(Orientation orientation, ClassNumber number)
      : code_(static_cast<std::uint32_t>(index_of(number) / kKeysPerSector * kKeysPerBand +
                                         index_of(orientation) * kKeysPerSector +
                                         index_of(number) % kKeysPerSector)) {}

  static constexpr Key from_code(std::size_t code) {
    Key key;
    key.code_ = static_cast<std::uint32_t>(code);
    return key;
  }

  /// The class number, with the orientation inserted above its low 17 bits. Sets are sorted by it.
  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }

  [[nodiscard]] constexpr Orientation orientation() const {
    return static_cast<Orientation>(code_ / kKeysPerSector % kOrientations);
  }

  [[nodiscard]] constexpr ClassNumber class_number() const {
    return static_cast<ClassNumber>(code_ / kKeysPerBand * kKeysPerSector + code_ % kKeysPerSector);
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
  // kChanges[by][own] holds the bits that the symmetry `by` flips in a key with orientation `own`.
  static constexpr auto kChanges = [] {
    std::array<std::array<std::uint32_t, kOrientations>, kOrientations> changes{};
    for (std::uint8_t by = 0; by < kOrientations; ++by) {
      for (std::uint8_t own = 0; own < kOrientations; ++own) {
        changes[by][own] = static_cast<std::uint32_t>(
            (index_of(compose(Orientation{by}, Orientation{own})) ^ own) * kKeysPerSector);
      }
    }
    return changes;
  }();

  const std::uint32_t* changes_;
};

}  // namespace solitaire
