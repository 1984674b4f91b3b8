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

  // Checks the file before `work`, which would crash on one cut short, and before its results
  // count.
  template <typename Work>
  void read(Work work) const {
    const LmdbReader& file = file_.records().file();
    if (file.map().is_cut_short()) file.fail("is cut short");
    work(*runners_.lease(file_, cache_));
    file.require_unchanged();
  }

  template <typename Answer>
  [[nodiscard]] Answer answer(Pair pair, std::optional<int> max_moves) const {
    Answer answer{};
    const int moves = limit(max_moves);
    read([&](BatchRunner& runner) { runner.answer<Answer>({&pair, 1}, moves, {&answer, 1}); });
    return answer;
  }

  template <typename Answer>
  void answer(std::span<const Pair> pairs, std::span<Answer> answers,
              const BatchOptions& options) const {
    if (answers.size() != pairs.size()) {
      throw InvalidArgument(
          format_text("{} pairs need as many answers, not {}", pairs.size(), answers.size()));
    }
    const int moves = limit(options.max_moves);
    file_.sets_for_limit(moves).expect(2 * pairs.size());
    for_each_chunk(pairs.size(), kPairsPerJob, options.threads, [&](auto begin, auto end) {
      read([&](BatchRunner& runner) {
        runner.answer(pairs.subspan(begin, end - begin), moves,
                      answers.subspan(begin, end - begin));
      });
      return Finish();
    });
  }

 private:
  [[nodiscard]] int limit(std::optional<int> max_moves) const {
    const int reach = 2 * file_.info().radius;
    const int moves = max_moves.value_or(kStandardMoves);
    if (moves < 0 || moves > reach) {
      throw InvalidArgument(
          format_text("this database answers for 0 to {} moves, not {}; give another max_moves, or "
                      "build a larger radius",
                      reach, moves));
    }
    return moves;
  }

  SetFile file_;
  mutable PatternCache cache_;
  mutable Pool<BatchRunner> runners_;
};

Database::Database(const std::filesystem::path& file, const OpenOptions& options)
    : contents_(std::make_unique<Contents>(file, options)) {}

Database::Database(Database&& other) noexcept = default;
Database& Database::operator=(Database&& other) noexcept = default;
Database::~Database() = default;

const DatabaseInfo& Database::info() const { return contents_->file().info(); }

bool Database::reachable(Position from, Position to, std::optional<int> max_moves) const {
  return contents_->answer<bool>({from, to}, max_moves);
}

std::optional<int> Database::distance(Position from, Position to,
                                      std::optional<int> max_moves) const {
  return contents_->answer<std::optional<int>>({from, to}, max_moves);
}

std::optional<Path> Database::path(Position from, Position to, std::optional<int> max_moves) const {
  return contents_->answer<std::optional<Path>>({from, to}, max_moves);
}

void Database::reachable(std::span<const Pair> pairs, std::span<bool> answers,
                         const BatchOptions& options) const {
  contents_->answer(pairs, answers, options);
}

void Database::distance(std::span<const Pair> pairs, std::span<std::optional<int>> answers,
                        const BatchOptions& options) const {
  contents_->answer(pairs, answers, options);
}

void Database::path(std::span<const Pair> pairs, std::span<std::optional<Path>> answers,
                    const BatchOptions& options) const {
  contents_->answer(pairs, answers, options);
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
