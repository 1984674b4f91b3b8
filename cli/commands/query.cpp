#include "cli/common/answer_writer.hpp"
#include "cli/common/database_file.hpp"

namespace solitaire::cli {

Exit run_query(const QueryOptions& options) {
  check_outputs(options);
  const auto answer = [&](const Database& database) {
    require_moves(database, options.moves);
    write_answers(database, options, Batching::kSmall);
    return Exit::kDone;
  };
  return with_database(options.db, answer, {.cache_bytes = options.cache_mebibytes << 20});
}

}  // namespace solitaire::cli
