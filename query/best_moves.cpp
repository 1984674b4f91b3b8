// Database's best moves and path counts: each position's moves are listed and looked up.
#include <vector>

#include "core/game/shortest_paths.hpp"
#include "core/system/parallel.hpp"
#include "solitaire/database.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kPairsPerJob = 256;

template <typename Answer>
void look_up(const Database& database, std::span<const Pair> pairs, std::span<Answer> answers,
             const BatchOptions& options) {
  // This call checks every argument, the number of answers included.
  std::vector<std::optional<int>> distances(answers.size());
  database.distance(pairs, distances, options);
  const DistanceSource source = [&](auto asked, auto found, int max_moves) {
    database.distance(asked, found, {.max_moves = max_moves});
  };
  for_each_chunk(pairs.size(), kPairsPerJob, options.threads, [&](auto begin, auto end) {
    const std::size_t size = end - begin;
    read_off(Rules(database.game()), source, pairs.subspan(begin, size),
             std::span(distances).subspan(begin, size), answers.subspan(begin, size));
    return Finish();
  });
}

}  // namespace

std::optional<BestMoves> Database::best_moves(Position from, Position to,
                                              std::optional<int> max_moves) const {
  const Pair pair{from, to};
  std::optional<BestMoves> answer;
  best_moves({&pair, 1}, {&answer, 1}, {.max_moves = max_moves});
  return answer;
}

std::optional<PathCount> Database::count_paths(Position from, Position to,
                                               std::optional<int> max_moves) const {
  const Pair pair{from, to};
  std::optional<PathCount> answer;
  count_paths({&pair, 1}, {&answer, 1}, {.max_moves = max_moves});
  return answer;
}

void Database::best_moves(std::span<const Pair> pairs, std::span<std::optional<BestMoves>> answers,
                          const BatchOptions& options) const {
  look_up(*this, pairs, answers, options);
}

void Database::count_paths(std::span<const Pair> pairs, std::span<std::optional<PathCount>> answers,
                           const BatchOptions& options) const {
  look_up(*this, pairs, answers, options);
}

}  // namespace solitaire
