#include "solitaire/database.hpp"

#include <algorithm>

#include "core/game/shortest_paths.hpp"
#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"
#include "query/batch.hpp"
#include "query/set_file.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kPairsPerJob = 4096;

template <typename Answer>
void look_up(const Database& database, std::span<const Pair> pairs, std::span<Answer> answers,
             const BatchOptions& options) {
  std::vector<std::optional<int>> distances(answers.size());
  database.distance(pairs, distances, options);
  const DistanceSource source = [&](auto asked, auto found, int max_moves) {
    database.distance(asked, found, {.max_moves = max_moves});
  };
  for_each_chunk(pairs.size(), 256, options.threads, [&](auto begin, auto end) {
    const std::size_t size = end - begin;
    read_off(Rules(database.game()), source, pairs.subspan(begin, size),
             std::span(distances).subspan(begin, size), answers.subspan(begin, size));
    return Finish();
  });
}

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
  void answer(std::span<const Pair> pairs, std::span<Answer> answers, int moves,
              int threads) const {
    file_.sets_for_limit(moves).expect(2 * pairs.size());
    for_each_chunk(pairs.size(), kPairsPerJob, threads, [&](auto begin, auto end) {
      read([&](BatchRunner& runner) {
        runner.answer(pairs.subspan(begin, end - begin), moves,
                      answers.subspan(begin, end - begin));
      });
      return Finish();
    });
  }

 private:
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

void Database::compute(std::span<const Pair> pairs, AnswerSpan answers, int max_moves,
                       int threads) const {
  if (max_moves > this->max_moves()) {
    throw InvalidArgument(
        format_text("this database answers for 0 to {} moves, not {}; give another max_moves, or "
                    "build a larger radius",
                    this->max_moves(), max_moves));
  }
  std::visit(
      [&]<typename Answer>(std::span<Answer> span) {
        if constexpr (std::is_same_v<Answer, std::optional<BestMoves>> ||
                      std::is_same_v<Answer, std::optional<PathCount>>) {
          look_up(*this, pairs, span, {max_moves, threads});
        } else {
          contents_->answer(pairs, span, max_moves, threads);
        }
      },
      answers);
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
