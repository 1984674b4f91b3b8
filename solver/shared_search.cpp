#include "solver/shared_search.hpp"

#include <algorithm>
#include <utility>

#include "solver/ball.hpp"
#include "solver/labels.hpp"
#include "solver/multi_source.hpp"

namespace solitaire {
namespace {

// Up to this many searches cost less than listing the game's moves for a multi-source one.
constexpr std::size_t kMostBalls = 3;

constexpr std::size_t kNeighboursPerSlice = std::size_t{1} << 20;

Pair reversed(Pair pair) { return {pair.to, pair.from}; }

Path reversed(Path path) {
  std::ranges::reverse(path);
  for (Move& move : path) std::swap(move.from, move.to);
  return path;
}

}  // namespace

SharedSearch::SharedSearch(Workspace& workspace, std::span<const Pair> batch, const Group& group,
                           int max_moves)
    : workspace_(workspace), game_(workspace.game()), group_(group), max_moves_(max_moves) {
  pairs_.reserve(group.indexes.size());
  for (const std::size_t index : group.indexes) {
    pairs_.push_back(group.hubs_are_starts ? reversed(batch[index]) : batch[index]);
  }
}

std::vector<std::optional<int>> SharedSearch::distances() const {
  if (group_.hubs > kMostBalls) return search_from_targets(workspace_.graph(), pairs_, max_moves_);
  std::vector<std::optional<int>> found;
  std::optional<Ball> ball;
  for (const auto [from, to] : pairs_) {
    if (!ball || ball->positions().front() != to) ball.emplace(game_, to, max_moves_);
    found.push_back(ball->distance(from));
  }
  return found;
}

std::vector<std::optional<BestMoves>> SharedSearch::best_moves(const DistanceSource& source) const {
  const std::vector<std::optional<int>> known = distances();
  std::vector<std::optional<BestMoves>> found(pairs_.size());
  const std::size_t slice = kNeighboursPerSlice / (most_moves(game_) + 1);
  for (std::size_t begin = 0; begin < pairs_.size(); begin += slice) {
    const std::size_t size = std::min(slice, pairs_.size() - begin);
    std::vector<Pair> asked;
    for (const Pair pair : std::span(pairs_).subspan(begin, size)) {
      asked.push_back(group_.hubs_are_starts ? reversed(pair) : pair);
    }
    read_off(Rules(game_), source, asked, std::span(known).subspan(begin, size),
             std::span(found).subspan(begin, size));
  }
  return found;
}

std::vector<std::optional<Path>> SharedSearch::paths() const {
  const Ball ball(game_, pairs_.front().to, max_moves_);
  const Rules rules(game_);
  const Ranking ranking(game_);
  // The first path from a start passes through the positions that its search found first. So to
  // walk it backwards, the labels are places in the search's order instead of distances.
  std::vector<int> places;
  if (group_.hubs_are_starts) {
    places.resize(game_.position_count(), INT_MAX);
    for (int place = 0; const Position each : ball.positions())
      places[ranking.rank(each)] = place++;
  }
  const auto place_of = [&](Position each) { return std::optional(places[ranking.rank(each)]); };
  const auto distance_of = [&](Position each) { return ball.distance(each); };

  std::vector<std::optional<Path>> found(pairs_.size());
  std::ranges::transform(pairs_, found.begin(), [&](Pair pair) -> std::optional<Path> {
    if (!ball.distance(pair.from)) return std::nullopt;
    return group_.hubs_are_starts ? reversed(descend(rules, pair, place_of))
                                  : descend(rules, pair, distance_of);
  });
  return found;
}

std::vector<std::optional<PathCount>> SharedSearch::path_counts() const {
  const Ball ball(game_, pairs_.front().to, max_moves_);
  const DistanceSource source = source_of([&](Position each) { return ball.distance(each); });
  std::vector<std::optional<int>> known(pairs_.size());
  source(pairs_, known, max_moves_);
  std::vector<std::optional<PathCount>> found(pairs_.size());
  read_off(Rules(game_), source, pairs_, known, found);
  return found;
}

}  // namespace solitaire
