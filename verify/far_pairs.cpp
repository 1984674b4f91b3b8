#include "verify/far_pairs.hpp"

#include <algorithm>
#include <optional>

#include "core/game/symmetry.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {
namespace {

// The starts that may still have a position far from them. A search from one start bounds all the
// others, since nothing is farther from them than the way through that start. So a few hundred
// searches, not one for each class, show that a distance does not occur.
class Starts {
 public:
  Starts(const Game& game, const MoveGraph& graph) : game_(game), graph_(graph) {
    for (Rank rank = 0; rank < graph.size(); ++rank) {
      const Position position = graph.position(rank);
      if (std::ranges::all_of(orientations(game), [&](Orientation orientation) {
            return position <= apply_symmetry(game, orientation, position);
          })) {
        starts_.push_back({rank, Sweep::kUnreached});
      }
    }
  }

  // A start that has not been searched and may reach `distance`.
  std::optional<Rank> pick(int distance, Random& random) const {
    std::vector<Rank> hopeful;
    for (const Start& start : starts_) {
      if (start.farthest_at_most >= distance) hopeful.push_back(start.rank);
    }
    return hopeful.empty() ? std::nullopt : std::optional(random.pick(hopeful));
  }

  void learn(const Sweep& sweep, int least_useful) {
    for (Start& start : starts_) {
      for (const Orientation orientation : orientations(game_)) {
        const Rank image =
            graph_.rank(apply_symmetry(game_, orientation, graph_.position(start.rank)));
        start.farthest_at_most =
            std::min(start.farthest_at_most, sweep.distance(image) + sweep.farthest());
      }
    }
    std::erase_if(starts_, [&](const Start& start) {
      return start.farthest_at_most < least_useful || sweep.distance(start.rank) == 0;
    });
  }

 private:
  struct Start {
    Rank rank;
    int farthest_at_most;
  };

  const Game& game_;
  const MoveGraph& graph_;
  std::vector<Start> starts_;  // One position of each class.
};

// Adds up to `count` pairs, each with a different target.
void draw(const MoveGraph& graph, const Sweep& sweep, int distance, std::size_t count,
          Random& random, std::vector<Pair>& pairs) {
  std::vector<Rank> targets(sweep.at(distance).begin(), sweep.at(distance).end());
  for (; count > 0 && !targets.empty(); --count, targets.pop_back()) {
    std::swap(targets[random.below(targets.size())], targets.back());
    pairs.push_back({graph.position(sweep.at(0).front()), graph.position(targets.back())});
  }
}

}  // namespace

std::map<int, std::vector<Pair>> find_far_pairs(const Game& game, std::span<const int> distances,
                                                std::size_t wanted, Random& random) {
  const MoveGraph graph(game);
  Starts starts(game, graph);
  Sweep sweep(graph);
  // Variety costs a search a start, so large games get less of it.
  const std::size_t searches =
      std::min(wanted, std::clamp<std::size_t>((std::size_t{1} << 25) / graph.size(), 4, 1024));
  const std::size_t share = divide_up(wanted, searches);

  std::map<int, std::vector<Pair>> pairs;
  std::size_t searched = 0;
  for (auto distance = distances.rbegin(); distance != distances.rend(); ++distance) {
    const std::vector<Pair>& found = pairs[*distance];
    while (found.empty() || (found.size() < wanted && searched < 2 * searches)) {
      const std::optional<Rank> start = starts.pick(*distance, random);
      if (!start) break;
      sweep.run(*start);
      ++searched;
      starts.learn(sweep, distances.front());
      for (const int each : distances) {
        if (pairs[each].size() < wanted) draw(graph, sweep, each, share, random, pairs[each]);
      }
    }
    if (found.empty()) {
      throw InvalidArgument(format_text("no two positions of {} are {} moves apart; ask for fewer",
                                        game.name(), *distance));
    }
  }
  for (auto& [distance, found] : pairs) random.shuffle(found);
  return pairs;
}

}  // namespace solitaire
