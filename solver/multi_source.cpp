#include "solver/multi_source.hpp"

#include <algorithm>

#include "core/system/cpu.hpp"

namespace solitaire {

MultiSourceSearch::MultiSourceSearch(const MoveGraph& graph, std::size_t most_sources)
    : graph_(graph),
      words_(most_sources <= 64 ? 1 : kMaxSources / 64),
      memory_(2 * graph.size() * words_ * sizeof(std::uint64_t)),
      current_(reinterpret_cast<std::uint64_t*>(memory_.data())),
      other_(current_ + graph.size() * words_) {}

void MultiSourceSearch::start(std::span<const Rank> sources) {
  if (sources_ != 0) std::fill_n(memory_.data(), memory_.size(), 0);
  sources_ = sources.size();
  awake_.assign(divide_up(graph_.size(), 64), 0);
  finished_ = awake_;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    const Rank rank = sources[source];
    current_[rank * words_ + source / 64] |= bit_at(source % 64);
    awake_[rank / 64] |= bit_at(rank % 64);
    wake_neighbours(rank);
  }
}

void MultiSourceSearch::wake_neighbours(Rank rank) {
  for (const Rank next : graph_.neighbours(rank)) awake_[next / 64] |= bit_at(next % 64);
}

std::uint64_t MultiSourceSearch::advance() {
  using Narrow = std::uint64_t __attribute__((vector_size(8)));
  using Wide = std::uint64_t __attribute__((vector_size(kMaxSources / 8)));
  return run_kernel([&] { return words_ == 1 ? advance_with<Narrow>() : advance_with<Wide>(); });
}

// A finished position is skipped, so one of its two copies stays out of date. That does no harm,
// because all of its neighbours finish in the next round, which reads the other copy.
template <typename Bits>
std::uint64_t MultiSourceSearch::advance_with() {
  const Bits* const before = reinterpret_cast<const Bits*>(current_);
  Bits* const after = reinterpret_cast<Bits*>(other_);
  const auto count = [](const Bits& bits) {
    std::size_t sum = 0;
    for (std::size_t word = 0; word < sizeof bits / 8; ++word) sum += count_bits(bits[word]);
    return sum;
  };
  std::uint64_t arrivals = 0;
  const std::vector<std::uint64_t> awake = awake_;
  for (std::size_t block = 0; block < awake.size(); ++block) {
    std::uint64_t finished = finished_[block];
    for (const auto bit : SetBits(awake[block] & ~finished)) {
      const auto rank = static_cast<Rank>(64 * block + bit);
      Bits bits = before[rank];
      for (const Rank next : graph_.neighbours(rank)) bits |= before[next];
      after[rank] = bits;
      const std::size_t had = count(before[rank]);
      const std::size_t has = count(after[rank]);
      arrivals += has - had;
      finished |= std::uint64_t{has == sources_} << bit;
      if (had == 0) wake_neighbours(rank);
    }
    finished_[block] = finished;
  }
  std::swap(current_, other_);
  return arrivals;
}

bool MultiSourceSearch::has_reached(std::size_t source, Rank rank) const {
  return is_finished(rank) || (current_[rank * words_ + source / 64] & bit_at(source % 64)) != 0;
}

std::vector<std::optional<int>> search_from_targets(const MoveGraph& graph,
                                                    std::span<const Pair> pairs, int max_moves) {
  struct OpenPair {
    std::size_t index;
    Rank start;
    std::uint32_t source;
  };
  std::vector<std::optional<int>> distances(pairs.size());
  for (std::size_t next = 0; next < pairs.size();) {
    std::vector<Rank> sources;
    std::vector<OpenPair> open;
    for (; next < pairs.size(); ++next) {
      if (sources.empty() || pairs[next].to != pairs[next - 1].to) {
        if (sources.size() == MultiSourceSearch::capacity(graph.size())) break;
        sources.push_back(graph.rank(pairs[next].to));
      }
      open.push_back(
          {next, graph.rank(pairs[next].from), static_cast<std::uint32_t>(sources.size() - 1)});
    }
    MultiSourceSearch search(graph, sources.size());
    search.start(sources);
    for (int moves = 0;; ++moves, search.advance()) {
      std::erase_if(open, [&](const OpenPair& pair) {
        if (!search.has_reached(pair.source, pair.start)) return false;
        distances[pair.index] = moves;
        return true;
      });
      if (open.empty() || moves == max_moves) break;
    }
  }
  return distances;
}

}  // namespace solitaire
