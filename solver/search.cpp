#include "solver/search.hpp"

#include <algorithm>

#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// Steps alone join two positions in (rows + columns - 2) moves per piece, or per empty square. That
// is at most 108 in any game, so moves fit a byte.
constexpr int kLongestPath = 120;

constexpr std::size_t kPositionsPerBlock = 16;

}  // namespace

Search::Search(const Game& game)
    : rules_(game),
      ranking_(game),
      marks_(2 * std::size_t{game.position_count()}),
      candidates_(kPositionsPerBlock * most_moves(game) + 1) {
  projections_.emplace_back(game.rows(), game.columns(), game.pieces());
  if (game.rows() != game.columns()) {
    projections_.emplace_back(game.columns(), game.rows(), game.pieces());
  }
}

bool Search::reachable(Pair pair, int max_moves) {
  return max_moves >= kLongestPath || run(pair, max_moves, Goal::kAnyPath).has_value();
}

std::optional<int> Search::distance(Pair pair, int max_moves) {
  return run(pair, max_moves, Goal::kShortestPath);
}

std::optional<int> Search::label_paths(Pair pair, int max_moves) {
  const std::optional<int> distance = run(pair, max_moves, Goal::kAllShortestPaths);
  if (!distance) return std::nullopt;
  // The two searches met on every shortest path. Distances to the target are known only up to those
  // meetings, so this carries them on to the start.
  while (!meetings_.empty()) {
    const Position position = meetings_.back();
    meetings_.pop_back();
    const Rank rank = ranking_.rank(position);
    const int left = moves_from(kTarget, rank);
    if (moves_from(kStart, rank) + left != *distance) continue;
    rules_.for_each_neighbour(position, [&](Position earlier) {
      const Rank other = ranking_.rank(earlier);
      if (moves_from(kStart, other) + left + 1 != *distance) return;
      if (moves_from(kTarget, other) == left + 1) return;
      mark(kTarget, other, left + 1);
      meetings_.push_back(earlier);
    });
  }
  return distance;
}

Search::Visit Search::visit_of(Position position) const {
  Projection::Counts rows = 0;
  Projection::Counts columns = 0;
  for (const auto square : SetBits(position.bits())) {
    rows += Projection::one_piece_on(square / kMaxSide);
    columns += Projection::one_piece_on(square % kMaxSide);
  }
  return {position, projections_.front().state(rows), projections_.back().state(columns), 0};
}

void Search::open_end(std::size_t end, const Visit& origin, const Visit& other) {
  const auto subtract = [](ByteSpan ahead, ByteSpan behind, std::vector<std::int8_t>& terms) {
    terms.resize(ahead.size());
    // The ranges version tests both ends, which keeps it from being vectorised.
    // NOLINTNEXTLINE(modernize-use-ranges)
    std::transform(ahead.begin(), ahead.end(), behind.begin(), terms.begin(),
                   [](int left, int right) { return static_cast<std::int8_t>(left - right); });
  };
  Projection& rows = projections_.front();
  Projection& columns = projections_.back();
  End& opened = ends_[end];
  subtract(rows.distances(other.rows()), rows.distances(origin.rows()), opened.row_terms);
  subtract(columns.distances(other.columns()), columns.distances(origin.columns()),
           opened.column_terms);
  for (auto& bucket : opened.open) bucket.clear();
}

std::optional<int> Search::run(Pair pair, int max_moves, Goal goal) {
  return run_kernel([&]() -> std::optional<int> {
    ++work_;
    std::array<Visit, 2> origins{visit_of(pair.from), visit_of(pair.to)};
    const auto& [from, to] = origins;
    const int at_least = projections_.front().distances(from.rows())[to.rows()] +
                         projections_.back().distances(from.columns())[to.columns()];
    const int limit = std::min(max_moves, kLongestPath);
    if (at_least > limit) return std::nullopt;

    std::uint8_t* const marks = marks_.data();
    for (const Rank rank : marked_) store(marks + 2 * std::size_t{rank}, std::uint16_t{0});
    marked_.clear();
    meetings_.clear();
    int best = kUnseen;
    for (const std::size_t end : {kStart, kTarget}) {
      open_end(end, origins[end], origins[1 - end]);
      ends_[end].key = at_least;
      best = record(end, {&origins[end], 1});
    }

    auto& [start, target] = ends_;
    for (std::size_t end = kStart; goal != Goal::kAnyPath || best > limit;) {
      // The longest path that is still of interest.
      const int bound = std::min(limit, goal == Goal::kAllShortestPaths ? best : best - 1);
      if (start.key + target.key > 2 * bound) break;
      if (ends_[end].bucket(ends_[end].key).empty()) {
        ++ends_[end].key;
        end = target.bucket(target.key).size() < start.bucket(start.key).size() ? kTarget : kStart;
      } else {
        best = std::min(best, record(end, expand(end, bound)));
      }
    }
    return best <= limit ? std::optional(best) : std::nullopt;
  });
}

// Takes a block of positions from an end's first bucket. Returns those of their neighbours that may
// lie on a path of at most `bound` moves that is yet to be found.
std::span<Search::Visit> Search::expand(std::size_t end, int bound) {
  const Rules rules = rules_;
  const Projection& rows = projections_.front();
  const Projection& columns = projections_.back();
  const std::int8_t* const row_terms = ends_[end].row_terms.data();
  const std::int8_t* const column_terms = ends_[end].column_terms.data();
  const int greatest_key = 2 * bound - ends_[1 - end].key;
  std::vector<Visit>& bucket = ends_[end].bucket(ends_[end].key);
  const std::size_t count = std::min(kPositionsPerBlock, bucket.size());
  work_ += count;

  Visit* next = candidates_.data();
  for (const Visit from : std::span(bucket).last(count)) {
    if (moves_from(end, from.rank()) != from.moves()) continue;  // It has been reached sooner.
    const int moves = from.moves() + 1;
    const Projection::Moves& row_moves = rows.moves(from.rows());
    const Projection::Moves& column_moves = columns.moves(from.columns());
    const int greatest_row_term = greatest_key - 2 * moves - column_terms[from.columns()];
    const int greatest_column_term = greatest_key - 2 * moves - row_terms[from.rows()];
    rules.for_each_attempt(from.position(), [&](const Attempt& move) {
      // Branchless append: the filter cannot be predicted.
      const auto [down, right] = kDirections[move.direction];
      if (down != 0) {
        const auto state = row_moves[move.square / kMaxSide][down > 0][move.is_jump];
        *next = {move.result, state, from.columns(), moves};
        next += int{move.is_legal} & int{row_terms[state] <= greatest_row_term};
      } else {
        const auto state = column_moves[move.square % kMaxSide][right > 0][move.is_jump];
        *next = {move.result, from.rows(), state, moves};
        next += int{move.is_legal} & int{column_terms[state] <= greatest_column_term};
      }
    });
  }
  bucket.resize(bucket.size() - count);
  return {candidates_.data(), next};
}

// Marks and queues the candidates that the end has not reached as soon before. Returns the length
// of the shortest path on which one meets the other end, or else at least kUnseen.
int Search::record(std::size_t end, std::span<Visit> candidates) {
  // The list grows before any mark is made, so every mark is in it even if memory runs out.
  const std::size_t marked_before = marked_.size();
  marked_.resize(marked_before + candidates.size());

  Rank* const marked = marked_.data() + marked_before;
  std::uint8_t* const marks = marks_.data() + end;
  // This pass prefetches the marks, so that they are in the cache when the next pass reads them.
  for (Visit& visit : candidates) {
    const Rank rank = ranking_.rank(visit.position());
    visit.set_rank(rank);
    prefetch(marks + 2 * std::size_t{rank});
  }
  std::size_t kept = 0;
  for (const Visit visit : candidates) {
    // Branchless maximum and append: whether a position is new cannot be predicted.
    const Rank rank = visit.rank();
    const int known = marks[2 * std::size_t{rank}];
    const int gain = kUnseen - visit.moves() - known;
    const int is_sooner = static_cast<int>(gain > 0);
    marks[2 * std::size_t{rank}] = static_cast<std::uint8_t>(known + (gain & -is_sooner));
    marked[kept] = rank;
    candidates[kept] = visit;
    kept += static_cast<std::size_t>(is_sooner);
  }
  marked_.resize(marked_before + kept);

  const std::int8_t* const row_terms = ends_[end].row_terms.data();
  const std::int8_t* const column_terms = ends_[end].column_terms.data();
  int shortest = kUnseen;
  for (const Visit& visit : candidates.first(kept)) {
    const int key = 2 * visit.moves() + row_terms[visit.rows()] + column_terms[visit.columns()];
    ends_[end].bucket(key).push_back(visit);
    const int rest = moves_from(1 - end, visit.rank());
    if (rest == kUnseen) continue;
    shortest = std::min(shortest, visit.moves() + rest);
    meetings_.push_back(visit.position());
  }
  return shortest;
}

}  // namespace solitaire
