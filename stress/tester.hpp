// The parts that stress() is made of.
#pragma once

#include <deque>
#include <span>
#include <utility>

#include "stress/stress.hpp"

namespace solitaire {

/// What the solver said about one pair, in a run that gave an answer for every pair.
struct Observation {
  Case asked;
  Answer answer;
  bool wrong;
};

/// Runs a solver in one framing, grades its output, and keeps track of its speed.
class Tester {
 public:
  Tester(const Database& database, const RunSolver& solver, const StressPlan& plan, Judge judge)
      : database_(&database), solver_(&solver), plan_(&plan), judge_(judge) {}

  /// A fresh tester of the same solver.
  [[nodiscard]] Tester in_framing(Judge judge) const {
    return {*database_, *solver_, *plan_, judge};
  }

  [[nodiscard]] const Database& database() const { return *database_; }
  [[nodiscard]] const StressPlan& plan() const { return *plan_; }
  [[nodiscard]] Judge judge() const { return judge_; }
  [[nodiscard]] const Usage& usage() const { return usage_; }

  /// The time of all runs so far.
  [[nodiscard]] Seconds spent() const { return spent_; }

  /// How many pairs the next run can take and still end well within the timeout.
  [[nodiscard]] std::size_t batch_size() const { return judge_ == Judge::kPoj ? 1 : batch_size_; }

  /// Makes one run. For POJ it makes a run for each case, until one fails.
  std::optional<Failure> run(std::span<const Case> cases);

  /// The observations since the last call, or the latest 20,000 of them.
  std::deque<Observation> take_observations() { return std::exchange(observations_, {}); }

 private:
  std::optional<Failure> run_once(std::span<const Case> cases);
  void size_next_run(std::size_t pairs, const ProcessResult& run);
  std::optional<Failure::Kind> grade(Failure& failure);

  const Database* database_;
  const RunSolver* solver_;
  const StressPlan* plan_;
  Judge judge_;
  Usage usage_;
  std::deque<Observation> observations_;
  Seconds spent_{};
  std::size_t batch_size_ = 1;
  std::size_t timed_out_size_ = SIZE_MAX;
  Seconds quickest_ = Seconds::max();
};

/// Drops pairs from the failure's input for as long as the solver still fails in the same way.
void shrink(Tester& tester, Failure& failure);

/// Shrinks a wrong answer, and tests each possible cause by running the solver on more pairs.
/// Unless the failure comes from a file, a nearer pair that also fails may take its place.
Diagnosis diagnose(Tester& tester, Failure& failure);

}  // namespace solitaire
