#include "verify/audit.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"
#include "query/patterns.hpp"
#include "query/set_file.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kClassNumbersPerJob = 512;

// Turns the file's keys into the ranks that the live search uses, and checks every position's key.
class KeyRanks {
 public:
  static constexpr Rank kNone = UINT32_MAX;

  KeyRanks(const SetFile& file, const MoveGraph& graph)
      : ranks_(file.manifest().bands() * kKeysPerBand, kNone), key_counts_(graph.size()) {
    const Game& game = file.info().game;
    for (std::uint32_t number = 0; number < file.manifest().class_numbers; ++number) {
      const Position representative = file.representative(ClassNumber{number});
      if (representative == Position()) continue;
      for (const Orientation orientation : orientations(game)) {
        const Rank rank = graph.rank(apply_symmetry(game, orientation, representative));
        ranks_[Key(orientation, ClassNumber{number}).code()] = rank;
        ++key_counts_[rank];
      }
    }
    for (Rank rank = 0; rank < graph.size(); ++rank) {
      const Position position = graph.position(rank);
      if (key_counts_[rank] != symmetry_count(game, position) ||
          ranks_[file.key_of(position).code()] != rank) {
        file.records().file().fail(
            "is damaged: its keys and representatives contradict each other");
      }
    }
  }

  [[nodiscard]] Rank rank(Key key) const { return ranks_[key.code()]; }
  [[nodiscard]] std::size_t key_count(Rank rank) const { return key_counts_[rank]; }

 private:
  std::vector<Rank> ranks_;
  std::vector<std::uint8_t> key_counts_;
};

// Checks one class at a time. Its other positions have the same set in another orientation.
class ClassAuditor {
 public:
  ClassAuditor(const SetFile& file, PatternCache& cache, const MoveGraph& graph,
               const KeyRanks& ranks)
      : file_(file), patterns_(cache), graph_(graph), ranks_(ranks), sweep_(graph) {}

  void audit(ClassNumber number) {
    const Position from = file_.representative(number);
    if (from == Position()) return;
    const int radius = file_.info().radius;
    sweep_.run(graph_.rank(from), radius);
    compare(from, number, file_.sets(radius));
    if (radius > kStandardRadius) compare(from, number, file_.sets(kStandardRadius));
  }

 private:
  void compare(Position from, ClassNumber number, const SetTable& table) {
    const CellList set = table.read(number).decode();
    const int radius = table.radius();
    std::size_t live_keys = 0;
    for (int moves = 0; moves <= radius; ++moves) {
      const std::vector<Key> keys = patterns_.keys(set, radius - moves);
      for (const Key key : keys) {
        const Rank rank = ranks_.rank(key);
        if (rank == KeyRanks::kNone) {
          file_.records().file().fail("is damaged: a set holds a key of no position");
        }
        if (sweep_.distance(rank) > moves)
          throw Disagreement({from, graph_.position(rank)}, moves, true);
      }
      // Every stored key is live and none repeats, so equal counts mean equal sets.
      for (const Rank rank : sweep_.at(moves)) live_keys += ranks_.key_count(rank);
      if (keys.size() != live_keys)
        throw Disagreement({from, first_missing(keys, moves)}, moves, false);
    }
  }

  [[nodiscard]] Position first_missing(std::span<const Key> keys, int moves) const {
    std::vector<std::uint8_t> stored(graph_.size());
    for (const Key key : keys) ++stored[ranks_.rank(key)];
    return graph_.position(*std::ranges::find_if(
        sweep_.within(moves), [&](Rank rank) { return stored[rank] != ranks_.key_count(rank); }));
  }

  const SetFile& file_;
  PatternReader patterns_;
  const MoveGraph& graph_;
  const KeyRanks& ranks_;
  Sweep sweep_;
};

}  // namespace

void audit_pairs(const Database& database, const Solver& solver, std::span<const Pair> pairs) {
  std::vector<std::optional<int>> distances(pairs.size());
  database.distance(pairs, distances, {.max_moves = database.max_moves()});
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const Pair pair = pairs[index];
    const int stored = distances[index].value_or(kAnyMoves);
    const int live = solver.distance(pair.from, pair.to, database.max_moves()).value_or(kAnyMoves);
    if (stored != live) throw Disagreement(pair, std::min(stored, live), stored < live);
  }
}

void audit_file(const std::filesystem::path& file, int threads,
                const std::function<void(double)>& on_progress) {
  const SetFile sets(file);
  sets.records().check_all(sets.info().digest);
  const MoveGraph graph(sets.info().game);
  const KeyRanks ranks(sets, graph);
  PatternCache cache(sets.records(), OpenOptions().cache_bytes);
  Pool<ClassAuditor> auditors;
  const std::size_t count = sets.manifest().class_numbers;
  for_each_chunk(count, kClassNumbersPerJob, threads, [&](auto begin, auto end) -> Finish {
    try {
      auto auditor = auditors.lease(sets, cache, graph, ranks);
      for (auto number = begin; number < end; ++number)
        auditor->audit(static_cast<ClassNumber>(number));
    } catch (const Disagreement&) {
      sets.records().file().require_unchanged();
      throw;
    }
    return [&, end] { on_progress(static_cast<double>(end) / static_cast<double>(count)); };
  });
  sets.records().file().require_unchanged();
}

}  // namespace solitaire
