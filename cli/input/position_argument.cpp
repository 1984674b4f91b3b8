#include "cli/input/position_argument.hpp"

#include "cli/input/position_builder.hpp"
#include "cli/input/tokenizer.hpp"

namespace solitaire::cli {
namespace {

class PositionArgument : private TokenSink {
 public:
  explicit PositionArgument(const Game& game) : game_(game) {}

  Position parse(const std::vector<std::string>& words) {
    try {
      Tokenizer tokenizer(*this);
      for (std::string_view word : words) {
        while (!word.empty()) tokenizer.feed_line(word);
        tokenizer.finish();
      }
      PositionBuilder builder(game_);
      if (numbers_.size() != builder.size())
        throw InvalidArgument(wrong_count(game_, numbers_.size()));
      Position position;
      for (const Token& number : numbers_) position = builder.add(number);
      return position;
    } catch (const InputFault& fault) {
      throw InvalidArgument(fault.what());
    }
  }

 private:
  void add(const Token& token) override {
    require_whole_number(token);
    numbers_.push_back(token);
  }

  void end_line(std::uint64_t /*last_cell*/) override {}

  Game game_;
  std::vector<Token> numbers_;
};

}  // namespace

Position parse_position(const Game& game, const std::vector<std::string>& words) {
  return PositionArgument(game).parse(words);
}

}  // namespace solitaire::cli
