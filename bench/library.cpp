// Usage: library DATABASE [--benchmark_... options]. Times the library's calls.
#include <benchmark/benchmark.h>

#include <iostream>
#include <memory>

#include "generate/random.hpp"
#include "solitaire/database.hpp"
#include "solitaire/solver.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kMany = 1'000'000;
constexpr std::size_t kFew = 4096;

// `pass` handles `items` items, and is run once before the clock starts.
template <typename Pass>
void add(const char* name, std::size_t items, Pass pass) {
  benchmark::RegisterBenchmark(name, [=](benchmark::State& state) {
    pass();
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(items))) pass();
  });
}

void run(const std::filesystem::path& path) {
  const Database database(path);
  const Solver solver(database.game());
  Random random(1, 0);
  const auto uniform = [&] {
    return random.fill({}, database.game().board(), database.game().pieces());
  };
  std::vector<Pair> pairs(kMany);
  for (Pair& pair : pairs) pair = {uniform(), uniform()};
  const auto few = std::span(pairs).first(kFew);
  const auto answers = std::make_unique<bool[]>(kMany);

  add("reachable_batch", kMany, [&] { database.reachable(pairs, {answers.get(), kMany}); });
  add("reachable_batch_newly_opened", kMany,
      [&] { Database(path).reachable(pairs, {answers.get(), kMany}); });
  add("reachable_newly_opened", kFew, [&] {
    const Database fresh(path);
    for (const Pair pair : few) benchmark::DoNotOptimize(fresh.reachable(pair.from, pair.to));
  });
  const auto add_single = [&](const char* name, std::span<const Pair> some, auto call) {
    add(name, some.size(), [=] {
      for (const Pair pair : some) benchmark::DoNotOptimize(call(pair.from, pair.to));
    });
  };
  add_single("reachable", pairs, [&](auto from, auto to) { return database.reachable(from, to); });
  add_single("distance", pairs, [&](auto from, auto to) { return database.distance(from, to); });
  add_single("path", pairs, [&](auto from, auto to) { return database.path(from, to); });
  add_single("best_moves", pairs,
             [&](auto from, auto to) { return database.best_moves(from, to); });
  add_single("count_paths", few,
             [&](auto from, auto to) { return database.count_paths(from, to); });
  std::vector<Pair> row = pairs;
  for (Pair& pair : row) pair.from = pairs[0].from;
  std::vector<std::optional<int>> distances(kMany);
  add("solver_distance_batch_one_start", kMany,
      [&] { solver.distance(row, distances, {.max_moves = kAnyMoves}); });
  add_single("solver", few, [&](auto from, auto to) { return solver.reachable(from, to); });
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace solitaire

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 2)
    throw solitaire::InvalidArgument("usage: library DATABASE [--benchmark_... options]");
  solitaire::run(argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
