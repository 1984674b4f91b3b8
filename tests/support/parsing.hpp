#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/pair_parser.hpp"

namespace solitaire::test {

struct Parsed {
  std::vector<Pair> pairs;
  /// "LINE: CAUSE", or empty.
  std::string fault;

  friend bool operator==(const Parsed&, const Parsed&) = default;

  friend std::ostream& operator<<(std::ostream& out, const Parsed& parsed) {
    return out << parsed.pairs.size() << " pairs; " << parsed.fault;
  }
};

/// Feeds the text to a parser in pieces of `piece` bytes.
inline Parsed parse(std::string_view text, const Game& game = {}, std::size_t piece = SIZE_MAX) {
  Parsed parsed;
  try {
    cli::PairParser parser(game, parsed.pairs);
    for (; !text.empty(); text.remove_prefix(std::min(piece, text.size()))) {
      // A copy of its own lets the address sanitizer see a read past the piece.
      const std::vector<char> copy(text.begin(), text.begin() + std::min(piece, text.size()));
      std::string_view unread(copy.data(), copy.size());
      parser.feed(unread, SIZE_MAX);
    }
    parser.finish();
  } catch (const cli::InputFault& fault) {
    parsed.fault = std::to_string(fault.line) + ": " + fault.what();
  }
  return parsed;
}

}  // namespace solitaire::test
