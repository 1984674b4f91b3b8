#include "solitaire/database.hpp"

#include <algorithm>

#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"
#include "query/batch.hpp"
#include "query/set_file.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kPairsPerJob = 4096;

}  // namespace

class Database::Contents {
 public:
  Contents(const std::filesystem::path& file, const OpenOptions& options)
      : file_(file), cache_(file_.records(), options.cache_bytes) {}

  [[nodiscard]] const SetFile& file() const { return file_; }

  // Runs `work`, and throws if the file has changed.
  template <typename Work>
  void read(Work work) const {
    const LmdbReader& file = file_.records().file();
    if (file.map().is_cut_short()) file.fail("is cut short");
    work(*runners_.lease(file_, cache_));
    file.require_unchanged();
  }

 private:
  SetFile file_;
  mutable PatternCache cache_;
  mutable Pool<BatchRunner> runners_;
};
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
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

}  // namespace solitaire
