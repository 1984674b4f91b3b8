#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/system/parallel.hpp"
#include "solver/multi_source.hpp"
#include "solver/shared_search.hpp"
#include "solver/single_search.hpp"

namespace solitaire {

/// Answers each pair by a search of its own, or many by one search where that costs less. The
/// answers are the same either way. The arguments must have been checked.
///
/// Answer is bool, or an optional int, Path, BestMoves or PathCount.
template <typename Answer>
class SearchBatch {
 public:
  SearchBatch(Workspace& workspace, std::span<const Pair> pairs, std::span<Answer> answers,
              int max_moves)
      : workspace_(workspace), pairs_(pairs), answers_(answers), max_moves_(max_moves) {}

  void run(int threads) const {
    if (pairs_.size() == 1 && threads == 1) {
      return SingleSearch(workspace_, max_moves_).answer(pairs_[0], answers_[0]);
    }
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
      SingleSearch single(workspace_, max_moves_);
      for (const std::size_t index : others.subspan(begin, end - begin)) answer(single, index);
      return Finish();
    });
  }

 private:
  static constexpr std::size_t kMostPairsPerJob = 256;
  static constexpr std::size_t kLeastJobsPerThread = 16;

  // A multi-source search costs about as much as this many searches from one source.
  static constexpr std::size_t kMultiSourceCost = 4;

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

  void answer(SingleSearch& single, std::size_t index) const {
    single.answer(pairs_[index], answers_[index]);
  }

  // A sample of the pairs tells whether the rest cost more, one at a time, than a shared search
  // that expands every position.
  void answer_group(const Group& group) const {
    const std::size_t size = group.indexes.size();
    const std::size_t stride = size / kLeastPairsPerHub;
    const std::size_t sources = group.hubs * (group.hubs_are_starts ? sources_per_start() : 1);
    const std::size_t shared_cost =
        workspace_.game().position_count() * std::min(sources, kMultiSourceCost);

    SingleSearch single(workspace_, max_moves_);
    const std::size_t earlier_work = single.work();
    for (std::size_t at = 0; at < size; at += stride) {
      answer(single, group.indexes[at]);
      if ((single.work() - earlier_work) * (stride - 1) > shared_cost) return share(group);
    }
    for (std::size_t at = 0; at < size; ++at) {
      if (at % stride != 0) answer(single, group.indexes[at]);
    }
  }

  void share(const Group& group) const {
    auto found = find(SharedSearch(workspace_, pairs_, group, max_moves_));
    for (std::size_t at = 0; at < found.size(); ++at) {
      answers_[group.indexes[at]] = static_cast<Answer>(std::move(found[at]));
    }
  }

  [[nodiscard]] auto find(const SharedSearch& search) const {
    if constexpr (kGives<Path>) {
      return search.paths();
    } else if constexpr (kGives<PathCount>) {
      return search.path_counts();
    } else if constexpr (kGives<BestMoves>) {
      return search.best_moves([&](auto pairs, auto distances, int max_moves) {
        SearchBatch<std::optional<int>>(workspace_, pairs, distances, max_moves).run(1);
      });
    } else {
      return search.distances();
    }
  }

  Workspace& workspace_;
  std::span<const Pair> pairs_;
  std::span<Answer> answers_;
  int max_moves_;
};

}  // namespace solitaire
