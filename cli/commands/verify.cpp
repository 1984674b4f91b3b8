#include "cli/common/database_file.hpp"
#include "cli/input/pair_reader.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "generate/cases.hpp"
#include "verify/audit.hpp"

namespace solitaire::cli {
namespace {

constexpr std::uint64_t kDefaultPairs = 10'000;
constexpr std::size_t kPairsPerAudit = 128;

std::string check_files(const Database& database, const VerifyOptions& options) {
  const Solver solver(database.game());
  PairReader reader(database.game(), options.files, options.columns, Keep::kPairs, print_note);
  std::uint64_t total = 0;
  for_each_batch(reader, kPairsPerAudit, options.threads, [&](const Batch& batch) -> Finish {
    audit_pairs(database, solver, batch.pairs);
    return [&total, count = batch.pairs.size()] { total += count; };
  });
  if (total == 0) throw InvalidArgument("the input holds no pair, so there is nothing to verify");
  return format_text("OK: the database and a live search agree on {}\n", counted(total, "pair"));
}

std::string check_hard_pairs(const Database& database, const VerifyOptions& options) {
  const Solver solver(database.game());
  const int moves = database.max_moves();
  const PairSource source = hard_pairs(database, moves);
  const std::uint64_t count = options.pairs.value_or(kDefaultPairs);
  Progress progress("verifying");
  for_each_chunk(count, kPairsPerAudit, options.threads, [&](auto begin, auto end) -> Finish {
    std::vector<Pair> pairs;
    for (const Case& each : make_cases(database, moves, source, options.seed, begin, end)) {
      pairs.push_back(each.pair());
    }
    audit_pairs(database, solver, pairs);
    return [&, end] { progress.update(static_cast<double>(end) / static_cast<double>(count)); };
  });
  return format_text("OK: the database and a live search agree on {} (--seed {})\n",
                     counted(count, "hard pair"), options.seed);
}

std::string check_everything(const Database& database, const VerifyOptions& options) {
  Progress progress("verifying");
  audit_file(database_file(options.db), options.threads,
             [&](double done) { progress.update(done); });
  return format_text("OK: every checksum holds, and a live search agrees with the sets of {}\n",
                     counted(database.game().position_count(), "position"));
}

}  // namespace

Exit run_verify(const VerifyOptions& options) {
  require_safe_standard_output(options.files);
  return with_database(options.db, [&](const Database& database) {
    try {
      if (!options.files.empty()) print(check_files(database, options));
      if (options.pairs || (options.files.empty() && !options.all)) {
        print(check_hard_pairs(database, options));
      }
      if (options.all) print(check_everything(database, options));
      return Exit::kDone;
    } catch (const Disagreement& found) {
      print(format_text(
          "DISAGREEMENT on whether this pair is within {}:\n{}\n{}\ndatabase: {}\nlive search: "
          "{}\n",
          counted(static_cast<std::uint64_t>(found.moves), "move"), to_string(found.pair.from),
          to_string(found.pair.to), yes_or_no(found.stored), yes_or_no(!found.stored)));
      return Exit::kDisagreement;
    }
  });
}

}  // namespace solitaire::cli
