#include "verify/audit.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/system/parallel.hpp"
#include "query/set_file.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {
namespace {

// The file's keys in the terms of the live search.
class KeyRanks {
 public:
  KeyRanks(const SetFile& file, const MoveGraph& graph)
      : ranks_(file.class_numbers() * kOrientations), key_counts_(graph.size()) {
    const Game& game = file.info().game;
    for (std::uint32_t number = 0; number < file.class_numbers(); ++number) {
      if (file.representative(ClassNumber{number}) == Position()) continue;
      for (const Orientation orientation : orientations(game)) {
        const Key key(orientation, ClassNumber{number});
        ranks_[key.code()] = graph.rank(file.position_of(key));
        ++key_counts_[ranks_[key.code()]];
      }
    }
    for (Rank rank = 0; rank < graph.size(); ++rank) {
      const Position position = graph.position(rank);
      if (key_counts_[rank] != symmetry_count(game, position) ||
          file.position_of(file.key_of(position)) != position) {
        file.records().fail("is damaged: its keys and representatives contradict each other");
      }
    }
  }

  [[nodiscard]] Rank rank(Key key) const { return ranks_[key.code()]; }
  [[nodiscard]] std::size_t key_count(Rank rank) const { return key_counts_[rank]; }

 private:
  std::vector<Rank> ranks_;
  std::vector<std::uint8_t> key_counts_;
};

// Checks one class at a time.
class ClassAuditor {
 public:
  ClassAuditor(const SetFile& file, const MoveGraph& graph, const KeyRanks& ranks)
      : file_(file), graph_(graph), ranks_(ranks), sweep_(graph), sets_(file.info().keys.size()) {}

  void audit(ClassNumber number) {
    if (file_.representative(number) == Position()) return;
    decode(number);
    for (const Orientation orientation : orientations(file_.info().game)) {
      const Key key(orientation, number);
      const Position position = file_.position_of(key);
      if (file_.key_of(position) == key) compare(position, orientation);
    }
  }

 private:
  void decode(ClassNumber number) {
    int radius = 0;
    for (std::vector<Key>& keys : sets_) {
      keys.clear();
      KeySet(file_.decode({number, radius++}).data()).for_each(file_.shape(), [&](Key key) {
        static_cast<void>(file_.position_of(key));  // Throws for a key of no position.
        keys.push_back(key);
      });
    }
  }

  void compare(Position from, Orientation orientation) {
    sweep_.run(graph_.rank(from), file_.info().radius);
    const KeySymmetry apply(orientation);
    std::size_t live_keys = 0;
    for (int moves = 0; moves <= file_.info().radius; ++moves) {
      const std::vector<Key>& keys = sets_[static_cast<std::size_t>(moves)];
      for (const Key key : keys) {
        if (const Rank rank = ranks_.rank(apply(key)); sweep_.distance(rank) > moves) {
          throw Disagreement({from, graph_.position(rank)}, moves, true);
        }
      }
      // Every stored key is live and none repeats, so equal counts mean equal sets.
      for (const Rank rank : sweep_.at(moves)) live_keys += ranks_.key_count(rank);
      if (keys.size() != live_keys) {
        throw Disagreement({from, first_missing(keys, apply, moves)}, moves, false);
      }
    }
  }

  [[nodiscard]] Position first_missing(std::span<const Key> keys, KeySymmetry apply,
                                       int moves) const {
    std::vector<std::uint8_t> stored(graph_.size());
    for (const Key key : keys) ++stored[ranks_.rank(apply(key))];
    return graph_.position(*std::ranges::find_if(
        sweep_.within(moves), [&](Rank rank) { return stored[rank] != ranks_.key_count(rank); }));
  }

  const SetFile& file_;
  const MoveGraph& graph_;
  const KeyRanks& ranks_;
  Sweep sweep_;
  std::vector<std::vector<Key>> sets_;  // By radius.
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
  const std::size_t count = sets.class_numbers();
  for_each_chunk(
      count, kRecordsPerBlock, threads, [&](std::size_t begin, std::size_t end) -> Finish {
        ClassAuditor auditor(sets, graph, ranks);
        for (std::size_t number = begin; number < end; ++number) {
          auditor.audit(static_cast<ClassNumber>(number));
        }
        return [&, end] { on_progress(static_cast<double>(end) / static_cast<double>(count)); };
      });
}

}  // namespace solitaire
