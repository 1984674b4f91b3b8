#include "stress/shrink.hpp"

#include <algorithm>

#include "core/system/bits.hpp"

namespace solitaire {
namespace {

constexpr Seconds kShrinkingTime{20};

class Shrinker {
 public:
  Shrinker(Tester& tester, Failure failure)
      : tester_(tester), deadline_(tester.spent() + kShrinkingTime), best_(std::move(failure)) {}

  Failure shrink() && {
    if (best_.kind == Failure::Kind::kWrongAnswer && size() > 1) {
      adopt_if_failing({best_.input[best_.wrong.front().index]});
    }
    for (std::size_t span = divide_up(size(), 2); size() > 1; span = divide_up(span, 2)) {
      // Dropping one case can make another needless, so single cases are tried until none goes.
      if (!drop_spans(span) && span == 1) break;
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] std::size_t size() const { return best_.input.size(); }

  bool drop_spans(std::size_t span) {
    const std::size_t before = size();
    for (std::size_t first = 0; first < size() && tester_.spent() < deadline_;) {
      std::vector<Case> rest = best_.input;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first),
                 rest.begin() + static_cast<std::ptrdiff_t>(std::min(first + span, size())));
      if (rest.empty() || !adopt_if_failing(rest)) first += span;
    }
    return size() < before;
  }

  bool adopt_if_failing(const std::vector<Case>& input) {
    std::optional<Failure> failure = tester_.run(input);
    if (!failure || failure->kind != best_.kind) return false;
    best_ = std::move(*failure);
    return true;
  }

  Tester& tester_;
  Seconds deadline_;
  Failure best_;
};

}  // namespace

Failure shrink(Tester& tester, Failure failure) {
  return Shrinker(tester, std::move(failure)).shrink();
}

}  // namespace solitaire
