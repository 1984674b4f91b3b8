#include "cli/input/batches.hpp"

#include <utility>
#include <vector>

namespace solitaire::cli {

void for_each_batch(PairReader& reader, std::size_t size, int threads,
                    const std::function<Finish(std::span<const Pair>)>& work) {
  for (std::vector<Pair> first; !(first = reader.read(size)).empty();) {
    if (first.size() <= size / 16) {
      if (const Finish finish = work(first)) finish();
      continue;
    }
    // A thread that waited long for input here would delay the report of another's failure.
    run_in_order(threads, [&]() -> Job {
      auto pairs =
          first.empty() ? reader.read(size, PairReader::Wait::kBriefly) : std::exchange(first, {});
      if (pairs.empty()) return {};
      return [&work, pairs = std::move(pairs)] { return work(pairs); };
    });
  }
}

}  // namespace solitaire::cli
