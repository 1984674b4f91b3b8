#include "solver/census.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "cli/options.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"

namespace solitaire::cli {
namespace {

// The machine's memory, or less if ulimit or a container sets a limit.
std::uint64_t memory_limit() {
  auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; ::getrlimit(resource, &limit) == 0) bytes = std::min(bytes, limit.rlim_cur);
  }
  std::uint64_t container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(bytes, container)
                                                                 : bytes;
}

// Each thread needs memory of its own, so a large game may get fewer threads than were asked for.
int threads_that_fit(const Game& game, int threads) {
  const std::uint64_t limit = memory_limit();
  while (threads > 0 && census_bytes(game, threads) > limit) --threads;
  if (threads > 0) return threads;
  throw InvalidArgument(format_text(
      "a census of {} needs up to {} of memory, but the limit here is {}; choose a smaller "
      "--board or other --pieces",
      game.name(), byte_size(census_bytes(game, 1)), byte_size(limit)));
}

// Joins the text of each element into a JSON array. It holds only numbers, so nothing needs
// escaping.
template <typename Element, typename Text>
std::string json_array(const std::vector<Element>& elements, Text text_of) {
  std::string text;
  for (const Element& each : elements) text += (text.empty() ? "" : ",") + text_of(each);
  return '[' + text + ']';
}

std::string as_json(const Census& census) {
  const auto number = [](std::uint64_t count) { return std::to_string(count); };
  const auto square = [](Square each) { return format_text("[{},{}]", each.row, each.column); };
  const auto pair = [&](Pair each) {
    return format_text(R"({{"from":{},"to":{}}})", json_array(each.from.squares(), square),
                       json_array(each.to.squares(), square));
  };
  return format_text("{{\"pairs\":{},\"farthest\":{}}}\n", json_array(census.pairs, number),
                     json_array(census.farthest, pair));
}

}  // namespace

Exit run_census(const CensusOptions& options) {
  const Game game = options.game.get();
  const int threads = threads_that_fit(game, resolve_threads(options.threads));
  const Census census = [&] {
    Progress progress("counting");
    return take_census(game, threads, [&](double done) { progress.update(done); });
  }();
  print(options.json ? as_json(census) : counts_by_distance(census.pairs));
  return Exit::kDone;
}

}  // namespace solitaire::cli
