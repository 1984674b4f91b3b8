// Makes a failure smaller, and looks for its cause.
#include <algorithm>
#include <set>
#include <thread>

#include "core/system/format_text.hpp"
#include "generate/random_positions.hpp"
#include "solitaire/solver.hpp"
#include "stress/tester.hpp"

namespace solitaire {
namespace {

using Ends = RandomWalker::Ends;

// Each step starts no new run once it has used this much of the solver's time.
constexpr Seconds kTimePerStep{15};

constexpr int kRepeats = 4;
constexpr std::uint64_t kSurveyPairs = 600;

// Causes are tested on these numbers of fresh pairs, and need at least kLeastFailures wrong
// answers.
constexpr std::size_t kPairsPerRival = 20;
constexpr std::size_t kPairsForOrder = 80;
constexpr std::ptrdiff_t kLeastFailures = 12;

// This is what a `while` loop in place of an `if` allows.
constexpr LooserRule kJumpsOverMany{.name = "a jump over two or more pieces",
                                    .most_jumped = kMaxSide};

// A guess at the game that the solver really plays.
struct Theory {
  const LooserRule* rule;
  int limit;
};

// An observation with its true distance, which is cut off at three moves past the limit.
struct Seen : Observation {
  int distance;
};

Case in_reading_order(const Case& each) {
  return {each.pair().from.squares(), each.pair().to.squares()};
}

// Replaces the failure if the solver fails on `input` in the same way.
bool fails_alike(Tester& tester, Failure& failure, const std::vector<Case>& input) {
  std::optional<Failure> other = tester.run(input);
  if (!other || other->kind != failure.kind) return false;
  failure = std::move(*other);
  return true;
}

class Investigation {
 public:
  Investigation(Tester& tester, Failure& failure) : tester_(tester), failure_(failure) {}

  Diagnosis run() {
    Diagnosis diagnosis;
    diagnosis.cause = test_randomness();
    if (!diagnosis.cause.empty()) return diagnosis;
    shrink(tester_, failure_);
    if (failure_.input.size() > 1) {
      // A solver that seeds its random numbers with time() repeats itself within one second.
      std::this_thread::sleep_for(Seconds(1));
      diagnosis.cause = test_randomness();
      if (diagnosis.cause.empty()) diagnosis.cause = test_leaked_state();
      return diagnosis;
    }
    survey();
    if (tester_.plan().files.empty()) simplify();
    diagnosis.tallies.resize(static_cast<std::size_t>(farthest_) + 1);
    for (const Seen& seen : seen_) {
      Tally& tally = diagnosis.tallies[static_cast<std::size_t>(seen.distance)];
      ++tally.tried;
      if (seen.wrong) ++tally.wrong;
    }
    diagnosis.cause = test_randomness();
    if (diagnosis.cause.empty()) test_theories(diagnosis);
    if (diagnosis.cause.empty()) diagnosis.cause = test_piece_order();
    return diagnosis;
  }

 private:
  [[nodiscard]] const Case& failing() const { return failure_.input[failure_.wrong.front()]; }

  [[nodiscard]] int distance(Pair pair) const {
    return solver_.distance(pair.from, pair.to, farthest_ - 1).value_or(farthest_);
  }

  // Adds the tester's observations to seen_. The same answer to the same pair counts once.
  void collect() {
    for (const Observation& each : tester_.take_observations()) {
      if (known_.insert(case_lines({&each.asked, 1}) + each.answer.line).second) {
        seen_.push_back({each, distance(each.asked.pair())});
      }
    }
  }

  // Runs the cases for as long as there is time. Returns whether they were all answered rightly.
  bool ask(std::span<const Case> cases) {
    const Seconds deadline = tester_.spent() + kTimePerStep;
    bool all_right = true;
    while (!cases.empty() && tester_.spent() < deadline) {
      const std::span<const Case> batch = cases.first(std::min(tester_.batch_size(), cases.size()));
      if (tester_.run(batch)) all_right = false;
      cases = cases.subspan(batch.size());
    }
    collect();
    return all_right && cases.empty();
  }

  // Runs the input kRepeats times, and tallies the answers to the pair with the given index.
  Tally repeat(std::span<const Case> input, std::size_t index) {
    Tally tally;
    for (int count = 0; count < kRepeats; ++count) {
      const std::optional<Failure> again = tester_.run(input);
      if (again && again->kind != Failure::Kind::kWrongAnswer) continue;
      ++tally.tried;
      if (again && std::ranges::binary_search(again->wrong, index)) ++tally.wrong;
    }
    return tally;
  }

  // A pair at the distance, or as near to it as a random walk can get.
  Case walk(int distance) {
    return shuffled_case(walker_.walk(distance, Ends::kBoth, random_).pair, random_);
  }

  // Asks about pairs of the hard mix and pairs at every distance, in turn.
  void survey() {
    std::vector<Case> cases;
    for (const Case& each :
         make_cases(tester_.database(), moves_, hard_pairs(tester_.database(), moves_),
                    random_.below(SIZE_MAX), 0, kSurveyPairs / 2)) {
      cases.push_back(walk(static_cast<int>(cases.size() / 2) % (farthest_ + 1)));
      cases.push_back(each);
    }
    ask(cases);
  }

  // Takes the nearest pair that also fails alone, and then cuts moves off the ends of its path.
  void simplify() {
    const Seconds deadline = tester_.spent() + kTimePerStep;
    const auto try_instead = [&](const Case& each) {
      return tester_.spent() < deadline && fails_alike(tester_, failure_, {each});
    };
    const int to_beat = distance(failing().pair());
    std::ranges::stable_sort(seen_, {}, &Seen::distance);
    for (const Seen& seen : seen_) {
      if (seen.distance >= to_beat || (seen.wrong && try_instead(seen.asked))) break;
    }
    for (bool shortened = true; shortened;) {
      const Pair pair = failing().pair();
      const Path path = solver_.path(pair.from, pair.to, kAnyMoves).value_or(Path());
      if (path.empty()) break;
      Case later_start = failing();
      std::ranges::replace(later_start.from, path.front().from, path.front().to);
      Case earlier_end = failing();
      std::ranges::replace(earlier_end.to, path.back().to, path.back().from);
      shortened = try_instead(later_start) || try_instead(earlier_end);
    }
    try_instead(in_reading_order(failing()));
    collect();
  }

  std::string test_randomness() {
    const Tally tally = repeat(failure_.input, failure_.wrong.front());
    if (tally.wrong == tally.tried) return "";
    return format_text(
        "the solver's answers differ between runs.\n"
        "In {} of {} more runs on the very same input, it answered this pair rightly.",
        tally.tried - tally.wrong, tally.tried);
  }

  std::string test_leaked_state() {
    const std::size_t index = failure_.wrong.front();
    const Tally alone = repeat({&failing(), 1}, 0);
    const Tally after_others = repeat(std::span(failure_.input).first(index + 1), index);
    if (alone.tried < kRepeats || alone.wrong > 0 || after_others.wrong < kRepeats) return "";
    return format_text(
        "state leaks from one pair to the next.\n"
        "This pair was right in all {0} runs alone, and wrong in all {0} runs after the others.",
        kRepeats);
  }

  // Moves change the reading order, so sorting the input cannot mend every far pair for a solver
  // that never sorts. That is why this test uses the nearest distance at which the solver fails.
  std::string test_piece_order() {
    if (!ask(std::array{in_reading_order(failing())})) return "";
    int nearest = farthest_;
    for (const Seen& seen : seen_)
      nearest = seen.wrong ? std::min(nearest, seen.distance) : nearest;
    std::vector<Case> cases(kPairsForOrder);
    std::ranges::generate(cases, [&] { return walk(nearest); });
    ask(cases);
    // The pairs that were right are sorted too. With most other bugs, some of those then go wrong.
    cases.clear();
    std::ptrdiff_t failures = 0;
    for (const Seen& seen : seen_) {
      if (seen.distance != nearest) continue;
      cases.push_back(in_reading_order(seen.asked));
      if (seen.wrong) ++failures;
    }
    if (failures < kLeastFailures || !ask(cases)) return "";
    return format_text(
        "the answer depends on the order in which the pieces are listed.\n"
        "All {} failing pairs at distance {} are right when listed in reading order.",
        failures, nearest);
  }

  [[nodiscard]] bool predicts(Theory theory, const Seen& seen) const {
    const Pair pair = seen.asked.pair();
    if (seen.answer.path) {
      Position position = pair.from;
      for (const Move move : *seen.answer.path) {
        if (!theory.rule->allows(game_, position, move)) return false;
        position = move.apply(position);
      }
      if (position != pair.to || std::ssize(*seen.answer.path) != seen.answer.distance)
        return false;
    }
    // The live solver is much faster. It will do wherever the added moves cannot change the answer.
    const bool is_plain =
        theory.rule == &kLegalMoves || (seen.distance <= moves_ && !seen.answer.distance);
    return seen.answer.agrees_with(is_plain ? solver_.distance(pair.from, pair.to, theory.limit)
                                            : theory.rule->distance(game_, pair, theory.limit));
  }

  // Drops each theory that fails to predict any of the answers.
  void refute(std::vector<Theory>& theories, std::span<const Seen> answers) const {
    std::erase_if(theories, [&](Theory theory) {
      return !std::ranges::all_of(answers,
                                  [&](const Seen& seen) { return predicts(theory, seen); });
    });
  }

  // Adds pairs that tell the theory from a rival. For a limit, they lie on both sides of it. For a
  // rule, they are just too far apart, unless the solver makes a move that the rival lacks.
  void add_telling_pairs(Theory theory, const LooserRule& rival, std::vector<Case>& cases) {
    const std::size_t wanted = cases.size() + kPairsPerRival;
    for (std::size_t attempt = 0; attempt < 100 * kPairsPerRival && cases.size() < wanted;
         ++attempt) {
      if (theory.rule == &kLegalMoves) {
        cases.push_back(walk(theory.limit + static_cast<int>(attempt % 2)));
        continue;
      }
      const Position start = special_position(game_, random_);
      const std::vector<Move> moves = theory.rule->moves_beyond(rival, game_, start);
      if (moves.empty()) continue;
      const Pair pair{start, random_.pick(moves).apply(start)};
      cases.push_back(
          shuffled_case(walker_.walk_apart(pair, moves_ + 1, Ends::kBoth, random_).pair, random_));
    }
  }

  // Names another limit or a looser rule, if exactly one predicts every answer.
  void test_theories(Diagnosis& diagnosis) {
    std::vector<Theory> theories;
    theories.reserve(static_cast<std::size_t>(farthest_) + kLooserRules.size() + 1);
    for (int limit = 0; limit < farthest_; ++limit) theories.push_back({&kLegalMoves, limit});
    for (const LooserRule& rule : kLooserRules) theories.push_back({&rule, moves_});
    if (game_.pieces() > 3) theories.push_back({&kJumpsOverMany, moves_});
    // The wrong answers go first, because they refute a false theory soonest.
    std::ranges::stable_sort(seen_, std::greater(), &Seen::wrong);
    refute(theories, seen_);

    // A refuted rule is still a rival, because the solver may differ from it in some other way.
    std::vector<Case> cases;
    for (const Theory& theory : theories) {
      for (const LooserRule& rival : kLooserRules) add_telling_pairs(theory, rival, cases);
    }
    random_.shuffle(cases);
    const std::size_t old = seen_.size();
    ask(cases);
    const std::span<const Seen> fresh = std::span(seen_).subspan(old);
    refute(theories, fresh);
    if (theories.size() != 1 || std::ranges::count_if(fresh, &Seen::wrong) < kLeastFailures) return;

    const auto [rule, limit] = theories.front();
    if (rule != &kLegalMoves) diagnosis.rule = rule;
    diagnosis.cause = format_text(
        "{}.\nThis predicts all {} answers, {} of them to fresh pairs chosen to test it.",
        rule == &kLegalMoves ? format_text("the solver's limit is {}, not {}", limit, moves_)
                             : format_text("the solver allows {}", rule->name),
        seen_.size(), fresh.size());
  }

  Tester& tester_;
  Failure& failure_;
  Random random_{tester_.plan().seed, 0};
  const Game& game_ = tester_.database().game();
  int moves_ = tester_.plan().moves;
  int farthest_ = moves_ + 3;
  Solver solver_{game_};
  RandomWalker walker_{tester_.database()};
  std::vector<Seen> seen_;
  std::set<std::string> known_;
};

}  // namespace

void shrink(Tester& tester, Failure& failure) {
  const Seconds deadline = tester.spent() + kTimePerStep;
  const std::vector<Case>& input = failure.input;
  if (failure.kind == Failure::Kind::kWrongAnswer && input.size() > 1) {
    fails_alike(tester, failure, {input[failure.wrong.front()]});
  }
  for (auto span = std::ssize(input); input.size() > 1;) {
    span = (span + 1) / 2;
    const std::size_t before = input.size();
    for (std::ptrdiff_t first = 0; first < std::ssize(input) && tester.spent() < deadline;) {
      std::vector<Case> rest = input;
      rest.erase(rest.begin() + first, rest.begin() + std::min(first + span, std::ssize(input)));
      if (rest.empty() || !fails_alike(tester, failure, rest)) first += span;
    }
    // Dropping one pair can make another needless, so single pairs are tried until none can go.
    if (span == 1 && input.size() == before) break;
  }
}

Diagnosis diagnose(Tester& tester, Failure& failure) {
  return Investigation(tester, failure).run();
}

}  // namespace solitaire
