// Any text, alone, under a header or with --columns, gives only positions of the game. It gives the
// same result whole, where the fast path works, as a byte at a time, where it cannot. The pass that
// only counts finds every wrong total.
#include <algorithm>
#include <cstdlib>

#include "tests/support/parsing.hpp"

namespace solitaire::test {
namespace {

bool reads_consistently(std::string_view text, const Game& game, std::string_view columns = {}) {
  const Parsed whole = parse(text, game, SIZE_MAX, cli::Keep::kRows, columns);
  const Parsed counted = parse(text, game, SIZE_MAX, cli::Keep::kTotals, columns);
  const bool blames_square = whole.fault.contains("square") || whole.fault.contains("board");
  return std::ranges::all_of(whole.pairs,
                             [&](Pair pair) { return game.has(pair.from) && game.has(pair.to); }) &&
         std::ranges::all_of(whole.fault, [](char byte) { return byte >= ' ' && byte <= '~'; }) &&
         whole == parse(text, game, 1, cli::Keep::kPairs, columns) && counted.pairs.empty() &&
         (!whole.fault.empty() || counted.fault.empty()) &&
         (!whole.may_shift_pairs || blames_square || counted.may_shift_pairs);
}

}  // namespace
}  // namespace solitaire::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using solitaire::Game;
  using solitaire::test::reads_consistently;
  const std::string text(reinterpret_cast<const char*>(data), size);
  const Game small(3, 7, 1);
  if (!reads_consistently(text, Game()) || !reads_consistently(text, small) ||
      !reads_consistently(text, small, "3,2") ||
      !reads_consistently("id,to_c,from_r,from_c,to_r,note\n" + text, small)) {
    std::abort();
  }
  return 0;
}
