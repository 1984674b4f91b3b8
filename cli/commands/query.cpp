#include "cli/answer_writer.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/database_option.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

class QueryCommand : public Command {
 public:
  explicit QueryCommand(Options options) : database_(options), writer_(options) {
    options.text("--moves", "K", "The most moves allowed (default: twice the radius, so 8)",
                 [this](const std::string& given) {
                   if (given == "any") throw InvalidArgument("only solve takes 'any'");
                   batch_.max_moves = static_cast<int>(parse_number(given, 0, kMaxMoves));
                 });
    database_.add_cache(options);
  }

  Exit run() override {
    return database_.use([&](const Database& database) {
      if (const int moves = batch_.max_moves.value_or(0); moves > database.max_moves()) {
        throw InvalidArgument(format_text(
            "this database answers for up to {} moves; for {}, {}, or else a live search "
            "(solitaire-db solve{} --moves {})",
            database.max_moves(), moves, radius_advice(database.info(), (moves + 1) / 2),
            game_options(database.game()), moves));
      }
      writer_.run({
          .game = database.game(),
          .batch_size = 8192,
          .reachable = [&](auto pairs,
                           auto answers) { database.reachable(pairs, answers, batch_); },
          .distance = [&](auto pairs, auto answers) { database.distance(pairs, answers, batch_); },
          .path = [&](auto pairs, auto answers) { database.path(pairs, answers, batch_); },
      });
      return Exit::kDone;
    });
  }

 private:
  DatabaseOption database_;
  AnswerWriter writer_;
  BatchOptions batch_;
};

}  // namespace

void add_query(CommandLine& program) {
  program.add<QueryCommand>("query", "Answer pairs from the database",
                            "echo 4 4 4 5 5 4 6 5  2 4 3 3 3 6 4 6 | solitaire-db query --path");
}

}  // namespace solitaire::cli
