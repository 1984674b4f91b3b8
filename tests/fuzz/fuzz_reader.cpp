// Any text gives the same result whole, where the fast path works, as a byte at a time, where it
// cannot; and only positions of the game.
#include <algorithm>
#include <cstdlib>

#include "tests/support/parsing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using solitaire::Game;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const Game& game : {Game(), Game(3, 7, 1)}) {
    const auto whole = solitaire::test::parse(text, game);
    const bool sound =
        std::ranges::all_of(whole.pairs,
                            [&](auto pair) { return game.has(pair.from) && game.has(pair.to); }) &&
        std::ranges::all_of(whole.fault, [](char byte) { return byte >= ' ' && byte <= '~'; });
    if (!sound || whole != solitaire::test::parse(text, game, 1)) std::abort();
  }
  return 0;
}
