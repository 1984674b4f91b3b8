#include "verify/audit.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"
#include "query/patterns.hpp"
#include "query/set_file.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kClassNumbersPerJob = 512;
constexpr Rank kNoRank = UINT32_MAX;

// Compares the sets of a file with live searches. Safe to call from many threads at once.
class SetAuditor {
 public:
  // Finds the rank that the live search uses for each key, and checks every position's key.
  explicit SetAuditor(const SetFile& file)
      : file_(file),
        graph_(file.info().game),
        ranks_(file.manifest().bands() * kKeysPerBand, kNoRank),
        key_counts_(graph_.size()) {
    const Game& game = file.info().game;
    for (std::uint32_t number = 0; number < file.manifest().class_numbers; ++number) {
      const Position representative = file.representative(ClassNumber{number});
      if (representative == Position()) continue;
      for (const Orientation orientation : orientations(game)) {
        const Rank rank = graph_.rank(apply_symmetry(game, orientation, representative));
        ranks_[Key(orientation, ClassNumber{number}).code()] = rank;
        ++key_counts_[rank];
      }
    }
    for (Rank rank = 0; rank < graph_.size(); ++rank) {
      const Position position = graph_.position(rank);
      if (key_counts_[rank] != symmetry_count(game, position) ||
          ranks_[file.key_of(position).code()] != rank) {
        file.records().file().fail(
            "is damaged: its keys and representatives contradict each other");
      }
    }
  }

  // Checks the representative of each class from `begin` to `end` - 1. The other positions of a
  // class have the same set in another orientation.
  void audit(std::size_t begin, std::size_t end, PatternReader patterns) const {
    const int radius = file_.info().radius;
    auto lease = sweeps_.lease(graph_);
    Sweep& sweep = *lease;
    for (std::size_t index = begin; index < end; ++index) {
      const auto number = static_cast<ClassNumber>(index);
      if (file_.representative(number) == Position()) continue;
      sweep.run(graph_.rank(file_.representative(number)), radius);
      compare(number, radius, patterns, sweep);
      if (radius > kStandardRadius) compare(number, kStandardRadius, patterns, sweep);
    }
  }

 private:
  void compare(ClassNumber number, int radius, PatternReader& patterns, const Sweep& sweep) const {
    const Position from = file_.representative(number);
    const CellList set = file_.sets(radius).read(number).decode();
    std::size_t live_keys = 0;
    for (int moves = 0; moves <= radius; ++moves) {
      const std::vector<Key> keys = patterns.keys(set, radius - moves);
      for (const Key key : keys) {
        const Rank rank = ranks_[key.code()];
        if (rank == kNoRank) {
          file_.records().file().fail("is damaged: a set holds a key of no position");
        }
        if (sweep.distance(rank) > moves)
          throw Disagreement({from, graph_.position(rank)}, moves, true);
      }
      // Every stored key is live and none repeats, so equal counts mean equal sets.
      for (const Rank rank : sweep.at(moves)) live_keys += key_counts_[rank];
      if (keys.size() != live_keys)
        throw Disagreement({from, first_missing(keys, sweep.within(moves))}, moves, false);
    }
  }

  [[nodiscard]] Position first_missing(std::span<const Key> keys,
                                       std::span<const Rank> live) const {
    std::vector<std::uint8_t> stored(graph_.size());
    for (const Key key : keys) ++stored[ranks_[key.code()]];
    return graph_.position(
        *std::ranges::find_if(live, [&](Rank rank) { return stored[rank] != key_counts_[rank]; }));
  }

  const SetFile& file_;
  MoveGraph graph_;
  std::vector<Rank> ranks_;               // By key.
  std::vector<std::uint8_t> key_counts_;  // By rank.
  mutable Pool<Sweep> sweeps_;
};

}  // namespace

void audit_pairs(const Database& database, const Solver& solver, std::span<const Pair> pairs) {
  std::vector<std::optional<int>> distances(pairs.size());
  database.distance(pairs, distances, {.max_moves = database.max_moves()});
  for (const auto [pair, distance] : std::views::zip(pairs, distances)) {
    const int stored = distance.value_or(kAnyMoves);
    const int live = solver.distance(pair.from, pair.to, database.max_moves()).value_or(kAnyMoves);
    if (stored != live) throw Disagreement(pair, std::min(stored, live), stored < live);
  }
}

void audit_file(const std::filesystem::path& file, int threads,
                const std::function<void(double)>& on_progress) {
  const SetFile sets(file);
  sets.records().check_all(sets.info().digest);
  const SetAuditor auditor(sets);
  PatternCache cache(sets.records(), OpenOptions().cache_bytes);
  const std::size_t count = sets.manifest().class_numbers;
  for_each_chunk(count, kClassNumbersPerJob, threads, [&](auto begin, auto end) -> Finish {
    try {
      auditor.audit(begin, end, PatternReader(cache));
    } catch (const Disagreement&) {
      sets.records().file().require_unchanged();
      throw;
    }
    return [&, end] { on_progress(static_cast<double>(end) / static_cast<double>(count)); };
  });
  sets.records().file().require_unchanged();
}

}  // namespace solitaire
