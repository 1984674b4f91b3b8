// The commands `query` and `solve`, which differ only in what answers their pairs.
#include <algorithm>
#include <memory>

#include "cli/common/database_file.hpp"
#include "cli/input/pair_reader.hpp"
#include "cli/options.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/boards.hpp"
#include "cli/output/csv.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/svg.hpp"
#include "cli/output/terminal.hpp"
#include "solitaire/solver.hpp"
#include "solver/grouping.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kSmallBatch = 8192;
constexpr std::size_t kLargeBatch = 1UZ << 20;

enum class Batching {
  kSmall,  // Each thread answers batches that fit its cache.
  kLarge,  // All threads answer one batch, in which as many pairs as possible can share work.
};

// Answers of one kind, and the memory that holds them.
struct Answers {
  template <typename Answer>
  static Answers make(std::size_t count) {
    const std::shared_ptr<Answer[]> memory = std::make_unique<Answer[]>(count);
    return {memory, std::span(memory.get(), count)};
  }

  [[nodiscard]] AnswerSpan part(std::size_t first, std::size_t count) const {
    return std::visit([=](auto span) -> AnswerSpan { return span.subspan(first, count); }, all);
  }

  std::shared_ptr<void> memory;
  AnswerSpan all;
};

// Makes room for the kind of answer that the options ask for.
Answers room_for(const AnswerOptions& options, std::size_t count) {
  if (options.path || options.boards || !options.svg.empty()) {
    return Answers::make<std::optional<Path>>(count);
  }
  if (options.best_moves) return Answers::make<std::optional<BestMoves>>(count);
  if (options.count_paths) return Answers::make<std::optional<PathCount>>(count);
  return options.distance ? Answers::make<std::optional<int>>(count) : Answers::make<bool>(count);
}

std::string with_boards(const Game& game, std::span<const Pair> pairs, AnswerSpan answers) {
  const auto paths = std::get<std::span<std::optional<Path>>>(answers);
  const Screen screen = Screen::detect();
  std::string text;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    text += text_lines(paths.subspan(index, 1));
    if (paths[index]) text += draw_boards(game, pairs[index].from, *paths[index], screen);
  }
  return text;
}

// Reads the input, and prints its answers.
class AnswerWriter {
 public:
  AnswerWriter(const Engine& engine, const AnswerOptions& options)
      : engine_(engine),
        options_(options),
        reader_(engine.game(), options.files, options.columns,
                options.csv ? Keep::kRows : Keep::kPairs, print_note) {}

  void answer_all(Batching batching) {
    if (!options_.svg.empty()) {
      draw_one();
    } else if (batching == Batching::kSmall) {
      for_each_batch(reader_, kSmallBatch, options_.threads, [&](const Batch& batch) {
        return print_later(batch, 0, batch.pairs.size(), answer(batch.pairs, 1).all);
      });
    } else {
      while (answer_together(reader_.read(kLargeBatch, PairReader::Wait::kForBatch))) continue;
    }
    // An empty file is no table, so even no pairs get a header.
    if (options_.csv && csv_names_.empty()) start_csv(nullptr, "");
  }

 private:
  void draw_one() {
    const Batch batch = reader_.read(1);
    if (batch.pairs.size() != 1 || !reader_.read(1).pairs.empty()) {
      throw InvalidArgument("--svg draws exactly one pair; --boards draws any number");
    }
    std::optional<Path> path = engine_.path(batch.pairs[0].from, batch.pairs[0].to, options_.moves);
    OutputFile picture(options_.svg, FileKind::kPicture, options_.files);
    picture.write(draw_svg(engine_.game(), batch.pairs[0], path));
    picture.commit();
    print_later(batch, 0, 1, std::span(&path, 1))();
  }

  [[nodiscard]] Answers answer(std::span<const Pair> pairs, int threads) const {
    Answers answers = room_for(options_, pairs.size());
    engine_.answer(pairs, answers.all, {options_.moves, threads});
    return answers;
  }

  // Answers a batch on all threads. Returns false if it is empty.
  bool answer_together(const Batch& batch) {
    const std::span<const Pair> pairs = batch.pairs;
    // Unrelated pairs gain nothing from a large batch, and their first answers need not wait.
    const std::size_t step = has_hubs(pairs) ? pairs.size() : kSmallBatch;
    for (std::size_t first = 0; first < pairs.size(); first += step) {
      const std::size_t size = std::min(step, pairs.size() - first);
      const Answers answers = answer(pairs.subspan(first, size), options_.threads);
      for_each_chunk(size, kSmallBatch, options_.threads, [&](auto begin, auto end) {
        return print_later(batch, first + begin, end - begin, answers.part(begin, end - begin));
      });
    }
    return !pairs.empty();
  }

  // Formats the answers to `count` of the batch's pairs from `first` on. The result prints them.
  Finish print_later(const Batch& batch, std::size_t first, std::size_t count, AnswerSpan answers) {
    if (options_.csv) {
      return [this, table = batch.table, file = batch.file,
              rows = csv_rows(batch, first, csv_lines(answers))] {
        start_csv(table.get(), file);
        print(rows);
      };
    }
    const std::span pairs = std::span(batch.pairs).subspan(first, count);
    std::string text = options_.boards ? with_boards(engine_.game(), pairs, answers)
                       : options_.json ? json_lines(pairs, answers)
                                       : text_lines(answers);
    return [text = std::move(text)] { print(text); };
  }

  // Prints the header unless that has been done. `table` is null for plain input.
  void start_csv(const Table* table, const std::string& file) {
    const Names names = table != nullptr ? table->names : Names{"start", "target"};
    if (csv_names_.empty()) {
      csv_names_ = names;
      print(csv_header(names, csv_names(room_for(options_, 0).all)));
    } else if (names != csv_names_) {
      throw InvalidArgument(file +
                            " has other columns than the files before it, and --csv writes one "
                            "header; answer it in a run of its own");
    }
  }

  const Engine& engine_;
  const AnswerOptions& options_;
  PairReader reader_;
  Names csv_names_;  // The input columns in the header that has been printed.
};

// Throws before any work if an output would overwrite a file that must be kept.
void check_outputs(const AnswerOptions& options) {
  require_safe_standard_output(options.files);
  if (!options.svg.empty()) require_safe_output(options.svg, FileKind::kPicture, options.files);
}

}  // namespace

Exit run_query(const QueryOptions& options) {
  check_outputs(options);
  const auto answer = [&](const Database& database) {
    require_moves(database, options.moves);
    AnswerWriter(database, options).answer_all(Batching::kSmall);
    return Exit::kDone;
  };
  return with_database(options.db, answer, {.cache_bytes = options.cache_mebibytes << 20});
}

Exit run_solve(const SolveOptions& options) {
  check_outputs(options);
  AnswerWriter(Solver(options.game.get()), options).answer_all(Batching::kLarge);
  return Exit::kDone;
}

}  // namespace solitaire::cli
