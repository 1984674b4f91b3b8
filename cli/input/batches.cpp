#include "cli/input/batches.hpp"

#include <chrono>
#include <exception>
#include <utility>
#include <vector>

namespace solitaire::cli {
namespace {

// Fewer pairs than this may come from a program that waits for their answers. If it does not,
// more pile up while they are answered.
constexpr std::size_t kLeastToGather = 1024;

// A steady trickle must not hold answers back for ever.
constexpr std::chrono::seconds kLongestGathering{3};

void gather(PairReader& reader, std::size_t size, std::vector<Pair>& pairs) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestGathering;
  while (pairs.size() < size && std::chrono::steady_clock::now() < deadline) {
    const std::vector<Pair> more = reader.read(size - pairs.size(), PairReader::Wait::kBriefly);
    if (more.empty()) return;
    pairs.insert(pairs.end(), more.begin(), more.end());
  }
}

}  // namespace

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

void for_each_gathered(PairReader& reader, std::size_t size,
                       const std::function<void(std::span<const Pair>)>& work) {
  for (std::vector<Pair> pairs; !(pairs = reader.read(size)).empty();) {
    std::exception_ptr fault;
    try {
      if (pairs.size() >= kLeastToGather) gather(reader, size, pairs);
    } catch (...) {
      fault = std::current_exception();  // The pairs before it are still answered.
    }
    work(pairs);
    if (fault) std::rethrow_exception(fault);
  }
}

}  // namespace solitaire::cli
