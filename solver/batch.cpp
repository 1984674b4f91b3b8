#include "solver/batch.hpp"

#include <algorithm>
#include <type_traits>

#include "core/system/parallel.hpp"
#include "solver/multi_source.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kMostPairsPerJob = 256;
constexpr std::size_t kLeastJobsPerThread = 16;

// A multi-source search costs about as much as this many searches from one source.
constexpr std::size_t kMultiSourceCost = 4;

// Answer is bool, or an optional int, Path, BestMoves or PathCount.
template <typename Answer>
class Batch {
 public:
  Batch(Workspace& workspace, std::span<const Pair> pairs, std::span<Answer> answers, int max_moves)
      : workspace_(workspace), pairs_(pairs), answers_(answers), max_moves_(max_moves) {}

  void run(int threads) const {
    if (pairs_.size() == 1 && threads == 1) return answer_alone(*workspace_.lease_search(), 0);
    const Grouping grouping = group_pairs(pairs_, hub_limits());
    for_each_chunk(grouping.groups.size(), 1, threads, [&](std::size_t index, std::size_t) {
      answer_group(grouping.groups[index]);
      return Finish();
    });
    const std::span others = grouping.others;
    const std::size_t jobs =
        kLeastJobsPerThread * static_cast<std::size_t>(resolve_threads(threads));
    const auto job_size = std::clamp<std::size_t>(others.size() / jobs, 1, kMostPairsPerJob);
    for_each_chunk(others.size(), job_size, threads, [&](std::size_t begin, std::size_t end) {
      auto search = workspace_.lease_search();
      for (const std::size_t index : others.subspan(begin, end - begin)) {
        answer_alone(*search, index);
      }
      return Finish();
    });
  }

 private:
  template <typename Value>
  static constexpr bool kGives = std::is_same_v<Answer, std::optional<Value>>;

  // The best moves from a start need a search from each of its neighbours.
  [[nodiscard]] std::size_t sources_per_start() const {
    if (!kGives<BestMoves>) return 1;
    return std::clamp<std::size_t>(most_moves(workspace_.game()), 1, kMaxSources);
  }

  [[nodiscard]] HubLimits hub_limits() const {
    if (kGives<Path> || kGives<PathCount>) return {.starts = 1, .targets = 1};
    return {.starts = kMaxSources / sources_per_start(), .targets = kMaxSources};
  }

  void answer_alone(Search& search, std::size_t index) const {
    const Pair pair = pairs_[index];
    Answer& answer = answers_[index];
    if constexpr (std::is_same_v<Answer, bool>) {
      answer = search.reachable(pair, max_moves_);
    } else if constexpr (kGives<int>) {
      answer = search.distance(pair, max_moves_);
    } else if (const std::optional<int> distance = search.label_paths(pair, max_moves_)) {
      paths_to(workspace_.game(), pair.to, search).answer(pair.from, *distance, answer.emplace());
    } else {
      answer.reset();
    }
  }

  // A sample of the pairs tells whether the rest cost more, one at a time, than a shared search
  // that expands every position.
  void answer_group(const Group& group) const {
    const std::size_t size = group.indexes.size();
    const std::size_t stride = size / kLeastPairsPerHub;
    const std::size_t sources = group.hubs * (group.hubs_are_starts ? sources_per_start() : 1);
    const std::size_t shared_cost =
        workspace_.game().position_count() * std::min(sources, kMultiSourceCost);

    auto search = workspace_.lease_search();
    const std::size_t earlier_work = search->work();
    for (std::size_t at = 0; at < size; at += stride) {
      answer_alone(*search, group.indexes[at]);
      if ((search->work() - earlier_work) * (stride - 1) > shared_cost) {
        return search_group(workspace_, pairs_, group, answers_, max_moves_);
      }
    }
    for (std::size_t at = 0; at < size; ++at) {
      if (at % stride != 0) answer_alone(*search, group.indexes[at]);
    }
  }

  Workspace& workspace_;
  std::span<const Pair> pairs_;
  std::span<Answer> answers_;
  int max_moves_;
};

}  // namespace

void search_batch(Workspace& workspace, std::span<const Pair> pairs, AnswerSpan answers,
                  int max_moves, int threads) {
  std::visit([&](auto span) { Batch(workspace, pairs, span, max_moves).run(threads); }, answers);
}

}  // namespace solitaire
