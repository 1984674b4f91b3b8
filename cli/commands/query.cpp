#include "cli/commands/commands.hpp"
#include "cli/common/answer_writer.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common_options.hpp"

namespace solitaire::cli {
namespace {

class QueryCommand : public Command {
 public:
  explicit QueryCommand(Options options) : database_(options), writer_(options) {
    add_moves(options, moves_);
    database_.add_cache(options);
  }

  Exit run() override {
    writer_.check_outputs();
    return database_.use([&](const Database& database) {
      require_moves(database, moves_);
      writer_.run({database, moves_, Batching::kSmall});
      return Exit::kDone;
    });
  }

 private:
  DatabaseOption database_;
  AnswerWriter writer_;
  int moves_ = kStandardMoves;
};

}  // namespace

void add_query(CommandLine& program) {
  program.add<QueryCommand>("query", "Answer pairs from the database",
                            "echo 4 4 4 5 5 4 6 5  2 4 3 3 3 6 4 6 | solitaire-db query --path");
}

}  // namespace solitaire::cli
