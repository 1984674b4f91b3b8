#pragma once

#include <cstdint>
#include <ostream>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/pair_parser.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::test {

/// As format_text, for a pattern that is chosen at run time.
std::string format_with(std::string_view pattern, const auto&... arguments) {
  return vformat_text(pattern, std::make_format_args(arguments...));
}

inline std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return parts | std::views::join_with(separator) | std::ranges::to<std::string>();
}

struct Parsed {
  std::vector<Pair> pairs;
  /// "LINE: CAUSE", or empty.
  std::string fault;
  bool may_shift_pairs = false;

  friend bool operator==(const Parsed&, const Parsed&) = default;

  friend std::ostream& operator<<(std::ostream& out, const Parsed& parsed) {
    return out << parsed.pairs.size() << " pairs; " << parsed.fault;
  }
};

/// Feeds the text to a parser in pieces of `piece` bytes.
inline Parsed parse(std::string_view text, const Game& game = {}, std::size_t piece = SIZE_MAX,
                    cli::Keep keep = cli::Keep::kPairs, std::string_view columns = {}) {
  Parsed parsed;
  cli::Batch batch;
  try {
    cli::PairParser parser(game, cli::parse_columns(columns, game), keep, batch);
    std::string rest;
    for (; !text.empty(); text.remove_prefix(std::min(piece, text.size()))) {
      rest += text.substr(0, piece);
      // A copy of its own lets the address sanitizer see a read past the piece.
      const std::vector<char> copy(rest.begin(), rest.end());
      std::string_view unread(copy.data(), copy.size());
      parser.feed(unread, SIZE_MAX);
      rest = unread;
    }
    parser.finish(rest);
  } catch (const cli::InputFault& fault) {
    parsed.fault = std::to_string(fault.line) + ": " + fault.what();
    parsed.may_shift_pairs = fault.may_shift_pairs;
  }
  parsed.pairs = batch.pairs;
  return parsed;
}

/// Reads the text as with --columns.
inline Parsed parse_with(std::string_view columns, std::string_view text, const Game& game = {}) {
  return parse(text, game, SIZE_MAX, cli::Keep::kPairs, columns);
}

}  // namespace solitaire::test
