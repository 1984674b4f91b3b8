#include "solitaire/database.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"
#include "query/batch.hpp"
#include "query/set_file.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kPairsPerJob = 4096;

// The two system calls that check the file cost about as much as copying this much of it.
constexpr std::size_t kBytesPerCheck = 2048;

using Clock = std::chrono::steady_clock;
constexpr std::chrono::microseconds kTimeBetweenChecks{50};

}  // namespace

class Database::Contents {
 public:
  Contents(const std::filesystem::path& file, const OpenOptions& options)
      : file_(file),
        cache_(file_.records(), options.cache_bytes),
        may_copy_(file_.info().file_bytes + cache_.capacity() <= options.cache_bytes) {}

  [[nodiscard]] const SetFile& file() const { return file_; }

  // Runs `work`, and throws if the file has changed.
  //
  // Reading a file that was cut short would crash, and one that was overwritten may give wrong
  // answers, so it is checked before and after. For a single pair, the checks cost more than the
  // answer. Once they have cost as much as a private copy of the file would, that copy is made. No
  // change can reach it, so from then on an occasional check is enough.
  template <typename Work>
  void read(Work work) const {
    const LmdbReader& file = file_.records().file();
    const bool is_private = file.map().is_private();
    if (!is_private && file.map().is_cut_short()) file.fail("is cut short");
    work(*runners_.lease(file_, cache_));
    const Clock::time_point now = Clock::now();
    if (is_private && now < next_check_.load(std::memory_order_relaxed)) return;
    file.require_unchanged();
    next_check_.store(now + kTimeBetweenChecks, std::memory_order_relaxed);
    if (++checks_ == file_.info().file_bytes / kBytesPerCheck && may_copy_) {
      file.map().make_private();
    }
  }

 private:
  SetFile file_;
  mutable PatternCache cache_;
  mutable Pool<BatchRunner> runners_;
  bool may_copy_;
  mutable std::atomic<std::size_t> checks_ = 0;
  mutable std::atomic<Clock::time_point> next_check_{};
};

Database::Database(const std::filesystem::path& file, const OpenOptions& options)
    : contents_(std::make_unique<Contents>(file, options)) {}

Database::Database(Database&& other) noexcept = default;
Database& Database::operator=(Database&& other) noexcept = default;
Database::~Database() = default;

const DatabaseInfo& Database::info() const { return contents_->file().info(); }

void Database::compute(std::span<const Pair> pairs, AnswerSpan answers, int max_moves,
                       int threads) const {
  if (max_moves > this->max_moves()) {
    throw InvalidArgument(
        format_text("this database answers for 0 to {} moves, not {}; give another max_moves, or "
                    "build a larger radius",
                    this->max_moves(), max_moves));
  }
  contents_->file().target_sets(max_moves).expect(2 * pairs.size());
  const auto answer_part = [&](std::size_t begin, std::size_t end) {
    const auto part = [&](auto span) -> AnswerSpan { return span.subspan(begin, end - begin); };
    contents_->read([&](BatchRunner& runner) {
      runner.answer(pairs.subspan(begin, end - begin), std::visit(part, answers), max_moves);
    });
    return Finish();
  };
  if (pairs.size() == 1 && threads == 1) {
    answer_part(0, 1);
  } else {
    for_each_chunk(pairs.size(), kPairsPerJob, threads, answer_part);
  }
}

std::vector<Position> Database::within(Position from, int moves) const {
  if (moves < 0 || moves > info().radius) {
    throw InvalidArgument(format_text("this database lists positions within 0 to {} moves, not {}",
                                      info().radius, moves));
  }
  const SetFile& file = contents_->file();
  std::vector<Position> positions;
  contents_->read([&](BatchRunner& runner) {
    for (const Key key : runner.within(file.key_of(from), moves)) {
      positions.push_back(file.position_of(key));
    }
  });
  std::ranges::sort(positions);
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
  return positions;
}

}  // namespace solitaire
