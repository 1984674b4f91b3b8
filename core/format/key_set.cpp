#include "core/format/key_set.hpp"

#include <algorithm>

#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// The length of the run of `count` words that starts `rest`; more than rest.size() if it overruns.
std::size_t run_length(ByteSpan rest, std::size_t count) {
  return count > rest.size() ? count : count + count_mask_bits(rest.data(), count);
}

// Moves a run of `count` words from the front of `rest` into as many nodes.
bool take_run(ByteSpan& rest, std::size_t count, std::uint8_t* nodes) {
  const std::size_t length = run_length(rest, count);
  if (length > rest.size()) return false;
  std::fill_n(nodes, count * kNodeBytes, 0);
  const std::uint8_t* byte = rest.data() + count;
  // Eight masks at a time make one long loop of many short ones, which predicts better.
  for (std::size_t done = 0; done < count; done += 8, nodes += 8 * kNodeBytes) {
    auto masks = load<std::uint64_t>(rest.data() + done);
    if (count - done < 8) masks &= bit_at((count - done) * 8) - 1;
    for (const auto place : SetBits(masks)) nodes[place / 8 * kNodeBytes + place % 8] = *byte++;
  }
  rest = rest.subspan(length);
  return true;
}

// Returns the decoded size, or 0.
std::size_t unpack_into(std::uint8_t* start, std::size_t roots, ByteSpan packed) {
  std::uint8_t* node = start;
  std::uint8_t* end = start + roots * kNodeBytes;
  // Points the next node at the end, and returns its number of children.
  const auto link = [&] {
    const auto word = load<std::uint64_t>(node);
    store(node + sizeof word, static_cast<std::uint32_t>(end - node));
    node += kNodeBytes;
    return count_bits(word);
  };

  if (!take_run(packed, roots, node)) return 0;
  std::size_t branches = 0;
  for (std::size_t root = 0; root < roots; ++root) {
    const std::size_t children = link();
    branches += children;
    end += children * kNodeBytes;
  }
  if (!take_run(packed, branches, node)) return 0;
  std::ranges::copy(packed, end);
  for (std::size_t branch = 0; branch < branches; ++branch) {
    const std::size_t length = run_length(packed, link());
    if (length > packed.size()) return 0;
    packed = packed.subspan(length);
    end += length;
  }
  return packed.empty() ? static_cast<std::size_t>(end - start) + KeySet::kSlack : 0;
}

}  // namespace

ByteSpan KeySet::unpack(TrieShape shape, ByteSpan packed, Bytes& buffer) {
  const std::size_t room = shape.roots() * (1 + kFanOut) * kNodeBytes + packed.size() + kSlack;
  if (buffer.size() < room) buffer.resize(room);
  return {buffer.data(),
          run_kernel([&] { return unpack_into(buffer.data(), shape.roots(), packed); })};
}

}  // namespace solitaire
