// Usage: kernels DATABASE [--benchmark_... options]. Times the inner loops and the library's calls.
#include <benchmark/benchmark.h>

#include <iostream>
#include <memory>

#include "cli/input/pair_parser.hpp"
#include "judge/framing.hpp"
#include "query/intersect.hpp"
#include "query/set_file.hpp"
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
  const SetFile file(path);
  const Solver solver(database.game());
  const auto cases =
      make_cases(database, kStandardMoves, uniform_pairs(database.game()), 1, 0, kMany);
  const std::string text = judge_input(Judge::kHdu, cases);
  std::vector<Pair> pairs;
  pairs.reserve(kMany);
  for (const Case& each : cases) pairs.push_back(each.pair());
  const auto few = std::span(pairs).first(kFew);
  const auto answers = std::make_unique<bool[]>(kMany);

  const auto decode = [&](Position position) {
    return file.decode({file.key_of(position).class_number(), database.info().radius});
  };
  std::vector<Bytes> decoded;
  const auto keep = [&](Position position) {
    const ByteSpan set = decode(position);
    return TurnedSet{KeySet(decoded.emplace_back(set.begin(), set.end()).data()),
                     file.key_of(position).orientation()};
  };
  std::vector<SetPair> sets;
  for (const Pair pair : few) sets.push_back({keep(pair.from), keep(pair.to)});

  add("kernel/parse_pair", kMany, [&] {
    std::vector<Pair> parsed;
    cli::PairParser parser(database.game(), parsed);
    for (std::string_view unread = text; !unread.empty(); parsed.clear()) parser.feed(unread, kFew);
  });
  add("kernel/decode_set", kFew, [&] {
    for (const Pair pair : few) benchmark::DoNotOptimize(decode(pair.from));
  });
  add("kernel/intersect_pair", kFew, [&] {
    std::array<Key, 256> common;
    for (std::size_t first = 0; first < kFew; first += common.size()) {
      intersect(file.shape(), std::span(sets).subspan(first, common.size()), common);
    }
  });
  add("library/reachable_batch", kMany, [&] { database.reachable(pairs, {answers.get(), kMany}); });
  add("library/reachable_batch_newly_opened", kMany, [&] {
    Database(path).reachable(pairs, {answers.get(), kMany});
  });
  const auto add_single = [&](const char* name, std::span<const Pair> some, auto call) {
    add(name, some.size(), [=] {
      for (const Pair pair : some) benchmark::DoNotOptimize(call(pair.from, pair.to));
    });
  };
  add_single("library/reachable", pairs,
             [&](auto from, auto to) { return database.reachable(from, to); });
  add_single("library/distance", pairs,
             [&](auto from, auto to) { return database.distance(from, to); });
  add_single("library/path", pairs, [&](auto from, auto to) { return database.path(from, to); });
  add_single("library/solver", few, [&](auto from, auto to) { return solver.reachable(from, to); });
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace solitaire

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 2)
    throw solitaire::InvalidArgument("usage: kernels DATABASE [--benchmark_... options]");
  solitaire::run(argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
