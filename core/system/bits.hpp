// Bit and byte helpers. The file format is little-endian.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace solitaire {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;
using Bits256 = std::array<std::uint64_t, 4>;

template <typename Element>
ByteSpan bytes_of(std::span<const Element> elements) {
  return {reinterpret_cast<const std::uint8_t*>(elements.data()), elements.size_bytes()};
}

/// Reads a value from an address of any alignment.
template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(void* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

template <typename T>
void append(Bytes& bytes, const T& value) {
  bytes.resize(bytes.size() + sizeof value);
  store(&bytes[bytes.size() - sizeof value], value);
}

constexpr std::uint64_t bit_at(std::size_t index) { return std::uint64_t{1} << index; }

constexpr std::size_t count_bits(std::uint64_t word) {
  return static_cast<std::size_t>(std::popcount(word));
}

/// The number of set bits under bit `index`, which is less than 64.
constexpr std::size_t count_bits_below(std::uint64_t word, std::size_t index) {
  return count_bits(word & (bit_at(index) - 1));
}

constexpr std::size_t lowest_bit(std::uint64_t word) {
  return static_cast<std::size_t>(std::countr_zero(word));
}

constexpr std::size_t highest_bit(std::uint64_t word) {
  return static_cast<std::size_t>(63 - std::countl_zero(word));
}

constexpr std::size_t divide_up(std::size_t dividend, std::size_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

/// The number of bits that it takes to write a number. Zero takes none.
constexpr std::size_t width_of(std::uint64_t number) {
  return static_cast<std::size_t>(64 - std::countl_zero(number));
}

/// Element `index` of an array of `width`-bit numbers, lowest bit first. The width is at most 32.
/// Reads up to 8 bytes past the array.
inline std::size_t load_packed(const std::uint8_t* array, std::size_t width, std::size_t index) {
  const std::size_t bit = index * width;
  return load<std::uint64_t>(array + bit / 8) >> bit % 8 & (bit_at(width) - 1);
}

/// Appends an array that load_packed() can read, padded with zeros to a whole byte.
inline void append_packed(Bytes& bytes, std::size_t width, std::span<const std::uint32_t> numbers) {
  std::size_t bit = bytes.size() * 8;
  bytes.resize(divide_up(bit + numbers.size() * width, 8) + sizeof(std::uint64_t));
  std::uint8_t* const start = bytes.data();
  std::uint64_t pending = 0;  // The bits so far of the byte that is not yet full.
  for (const std::uint64_t number : numbers) {
    pending |= number << bit % 8;
    store(start + bit / 8, pending);
    pending >>= (bit % 8 + width) / 8 * 8;
    bit += width;
  }
  bytes.resize(divide_up(bit, 8));
}

/// The indexes of a word's set bits, ascending: `for (auto index : SetBits(word))`.
class SetBits {
 public:
  constexpr explicit SetBits(std::uint64_t word) : word_(word) {}

  [[nodiscard]] constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return SetBits(0); }
  constexpr std::size_t operator*() const { return lowest_bit(word_); }
  constexpr void operator++() { word_ &= word_ - 1; }
  friend bool operator==(SetBits, SetBits) = default;

 private:
  std::uint64_t word_;
};

}  // namespace solitaire
