#include "cli/input/position_argument.hpp"

#include "cli/input/pair_builder.hpp"
#include "cli/input/tokenizer.hpp"

namespace solitaire::cli {

Position parse_position(const Game& game, const std::vector<std::string>& words) {
  std::vector<std::string> tokens;
  for (std::string storage; const std::string& word : words) {
    for (const std::string_view token : tokens_in(to_ascii(word, storage))) {
      whole_number(tokens.emplace_back(token));
    }
  }
  std::vector<Pair> none;
  PairBuilder builder(game, none);
  if (tokens.size() != builder.size()) throw InvalidArgument(wrong_count(game, tokens.size()));
  for (const std::string& token : tokens) builder.add(token, whole_number(token));
  return builder.start();
}

}  // namespace solitaire::cli
