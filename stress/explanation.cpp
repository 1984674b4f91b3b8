#include "stress/explanation.hpp"

#include <algorithm>
#include <vector>

namespace solitaire {
namespace {

// Each costs a search per rule that is still in question.
constexpr std::size_t kMostClaims = 100;

// A limit is named only after this many pairs on each side of it.
constexpr std::ptrdiff_t kLeastEvidence = 4;

// A pair that is more than `moves` apart, and whether the solver said that it is not.
struct Claim {
  Pair pair;
  int moves;
  bool made;
};

std::optional<Claim> claim_of(const Observation& seen, int limit, Detail detail) {
  if (!seen.wrong) {
    if (seen.distance <= limit && (detail == Detail::kVerdict || seen.distance < 2)) return {};
    return Claim{seen.asked.pair(), std::min(limit, seen.distance - 1), false};
  }
  const int claimed = detail == Detail::kVerdict ? limit : seen.wrong->distance;
  if (!seen.wrong->reachable || claimed >= seen.distance || claimed > limit) return {};
  return Claim{seen.asked.pair(), claimed, true};
}

}  // namespace

std::optional<ShortCut> find_short_cut(const Game& game, int moves, Detail detail,
                                       std::span<const Observation> observations) {
  if (!claim_of(observations.front(), moves, detail)) return std::nullopt;
  std::vector<Claim> claims;
  for (const Observation& seen : observations) {
    if (claims.size() == kMostClaims) break;
    if (const std::optional<Claim> claim = claim_of(seen, moves, detail)) claims.push_back(*claim);
  }
  // Any broad rule would fit a solver that says YES to everything.
  if (std::ranges::all_of(claims, &Claim::made)) return std::nullopt;
  // A solver may allow only some of a rule's moves, so the rule may predict up to twice the claims
  // that were made. Failing to explain one counts for more.
  constexpr std::ptrdiff_t kCostOfUnexplained = 5;
  std::ptrdiff_t best_cost = std::ranges::count(claims, true, &Claim::made) + 1;
  std::optional<ShortCut> best;
  for (const LooserRule& rule : kLooserRules) {
    const std::optional<Path> path = rule.path(game, claims[0].pair, claims[0].moves);
    if (!path) continue;
    std::ptrdiff_t cost = 0;
    for (auto claim = claims.begin() + 1; claim != claims.end() && cost < best_cost; ++claim) {
      if (rule.path(game, claim->pair, claim->moves).has_value() == claim->made) continue;
      cost += claim->made ? kCostOfUnexplained : 1;
    }
    if (cost >= best_cost) continue;
    best_cost = cost;
    best = {&rule, *path};
  }
  return best;
}

std::optional<int> find_other_limit(int moves, std::span<const Observation> observations) {
  for (int limit = 0; limit <= moves + 2; ++limit) {
    if (std::ranges::count(observations, limit, &Observation::distance) < kLeastEvidence ||
        std::ranges::count(observations, limit + 1, &Observation::distance) < kLeastEvidence) {
      continue;
    }
    if (std::ranges::all_of(observations, [&](const Observation& seen) {
          const bool right = seen.distance <= moves;
          return (seen.wrong ? seen.wrong->reachable : right) == (seen.distance <= limit) &&
                 (!seen.wrong || seen.wrong->reachable != right);
        })) {
      return limit;
    }
  }
  return std::nullopt;
}

}  // namespace solitaire
