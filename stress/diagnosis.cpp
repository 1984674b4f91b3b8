#include "stress/diagnosis.hpp"

#include <algorithm>

#include "solitaire/solver.hpp"

namespace solitaire {
namespace {

constexpr Seconds kSurveyTime{15};
constexpr Seconds kSimplifyingTime{5};
constexpr std::uint64_t kSurveyRounds = 40;

// Most bugs show only near the limit, so its mix gets this many pairs per round.
constexpr std::uint64_t kPairsAtLimit = 5;

// The pairs of one round: from the hard mix for each limit up to one past the real one.
std::vector<Case> survey_round(const Database& database, int moves,
                               const std::vector<PairSource>& mixes, std::uint64_t seed,
                               std::uint64_t round) {
  std::vector<Case> cases;
  for (std::size_t limit = 0; limit < mixes.size(); ++limit) {
    const std::uint64_t count = static_cast<int>(limit) == moves ? kPairsAtLimit : 1;
    for (Case& each : make_cases(database, moves, mixes[limit], seed + limit + 1, round * count,
                                 (round + 1) * count)) {
      cases.push_back(std::move(each));
    }
  }
  return cases;
}

class Examination {
 public:
  Examination(Tester& tester, Failure& failure)
      : tester_(tester),
        failure_(failure),
        moves_(tester.problem().moves),
        solver_(tester.database().game()) {}

  Diagnosis run(FailingPair choice, std::uint64_t seed) {
    std::vector<Observation> observations = survey(seed);
    if (choice == FailingPair::kSimplify) simplify(observations);
    Diagnosis diagnosis;
    Case sorted{failing().pair().from.squares(), failing().pair().to.squares(),
                failing().reachable};
    if (sorted.from != failing().from || sorted.to != failing().to) {
      std::optional<Failure> again = tester_.run({&sorted, 1});
      diagnosis.depends_on_order = !again;
      if (choice == FailingPair::kSimplify) adopt_if_wrong(std::move(again));
    }

    std::erase_if(observations, [&](const Observation& seen) {
      return seen.asked.pair() == failing().pair() && seen.wrong;
    });
    observations.insert(observations.begin(),
                        {failing(), distance(failing()), failure_.wrong.front().given});
    diagnosis.tallies.resize(static_cast<std::size_t>(farther()) + 1);
    for (const Observation& seen : observations) {
      Tally& tally = diagnosis.tallies[static_cast<std::size_t>(seen.distance)];
      ++tally.tried;
      if (seen.wrong) ++tally.wrong;
    }
    diagnosis.other_limit = find_other_limit(moves_, observations);
    if (!diagnosis.other_limit) {
      diagnosis.short_cut =
          find_short_cut(tester_.database().game(), moves_, tester_.problem().detail, observations);
    }
    return diagnosis;
  }

 private:
  [[nodiscard]] const Case& failing() const { return failure_.input.front(); }

  // Stands for every distance that has no tally of its own.
  [[nodiscard]] int farther() const { return moves_ + 3; }

  [[nodiscard]] int distance(const Case& each) const {
    return solver_.distance(each.pair().from, each.pair().to, farther() - 1).value_or(farther());
  }

  std::vector<Observation> survey(std::uint64_t seed) {
    std::vector<PairSource> mixes;
    for (int limit = 0; limit <= moves_ + 1; ++limit) {
      mixes.push_back(hard_pairs(tester_.database(), limit));
    }
    std::vector<Case> cases;
    for (std::uint64_t round = 0; round < kSurveyRounds; ++round) {
      for (Case& each : survey_round(tester_.database(), moves_, mixes, seed, round)) {
        cases.push_back(std::move(each));
      }
    }
    std::vector<Observation> observations;
    const Seconds deadline = tester_.spent() + kSurveyTime;
    for (std::span<const Case> rest = cases; !rest.empty() && tester_.spent() < deadline;) {
      const std::span<const Case> batch = rest.first(std::min(tester_.batch_size(), rest.size()));
      rest = rest.subspan(batch.size());
      const std::optional<Failure> failure = tester_.run(batch);
      if (failure && failure->kind != Failure::Kind::kWrongAnswer) continue;
      const std::size_t first = observations.size();
      for (const Case& each : batch) observations.push_back({each, distance(each), std::nullopt});
      if (!failure) continue;
      for (const WrongAnswer& wrong : failure->wrong) {
        observations[first + wrong.index].wrong = wrong.given;
      }
    }
    return observations;
  }

  // Takes the nearest pair that also fails alone, then cuts moves off the ends of its path.
  void simplify(std::vector<Observation> observations) {
    const Seconds deadline = tester_.spent() + kSimplifyingTime;
    const auto try_instead = [&](const Case& each) {
      return tester_.spent() < deadline && adopt_if_wrong(tester_.run({&each, 1}));
    };
    const int to_beat = distance(failing());
    std::ranges::stable_sort(observations, {}, &Observation::distance);
    for (const Observation& seen : observations) {
      if (seen.distance >= to_beat || (seen.wrong && try_instead(seen.asked))) break;
    }
    for (bool shortened = true; shortened;) {
      const Pair pair = failing().pair();
      const Path path = solver_.path(pair.from, pair.to, kAnyMoves).value_or(Path());
      if (path.empty()) return;
      Case later_start = failing();
      std::ranges::replace(later_start.from, path.front().from, path.front().to);
      Case earlier_end = failing();
      std::ranges::replace(earlier_end.to, path.back().to, path.back().from);
      later_start.reachable = earlier_end.reachable = std::ssize(path) - 1 <= moves_;
      shortened = try_instead(later_start) || try_instead(earlier_end);
    }
  }

  bool adopt_if_wrong(std::optional<Failure> other) {
    if (!other || other->kind != Failure::Kind::kWrongAnswer) return false;
    failure_ = std::move(*other);
    return true;
  }

  Tester& tester_;
  Failure& failure_;
  int moves_;
  Solver solver_;
};

}  // namespace

Diagnosis diagnose(Tester& tester, Failure& failure, FailingPair choice, std::uint64_t seed) {
  return Examination(tester, failure).run(choice, seed);
}

}  // namespace solitaire
