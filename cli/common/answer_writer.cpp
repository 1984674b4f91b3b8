#include "cli/common/answer_writer.hpp"

#include <algorithm>
#include <memory>
#include <type_traits>

#include "cli/input/pair_reader.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/boards.hpp"
#include "cli/output/csv.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/svg.hpp"
#include "cli/output/terminal.hpp"
#include "solver/grouping.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kSmallBatch = 8192;
constexpr std::size_t kLargeBatch = std::size_t{1} << 20;

template <typename Answer>
std::string lines(const Game& game, const AnswerOptions& options, std::span<const Pair> pairs,
                  std::span<const Answer> answers) {
  if constexpr (std::is_same_v<Answer, std::optional<Path>>) {
    if (options.boards) {
      const Screen screen = Screen::detect();
      std::string text;
      for (std::size_t index = 0; index < pairs.size(); ++index) {
        text += AnswerLines<Answer>::text(answers.subspan(index, 1));
        if (answers[index]) text += draw_boards(game, pairs[index].from, *answers[index], screen);
      }
      return text;
    }
  }
  return options.json ? AnswerLines<Answer>::json(pairs, answers)
                      : AnswerLines<Answer>::text(answers);
}

// Reads the input, and prints answers of one type.
template <typename Answer>
class AnswerWriter {
 public:
  /// `fields` names what an answer adds to YES or NO.
  AnswerWriter(const Engine& engine, const AnswerOptions& options, Names fields)
      : engine_(engine),
        options_(options),
        reader_(engine.game(), options.files, options.columns,
                options.csv ? Keep::kRows : Keep::kPairs, print_note),
        csv_(std::move(fields)) {}

  void answer_all(Batching batching) {
    if (batching == Batching::kSmall) {
      for_each_batch(reader_, kSmallBatch, options_.threads, [&](const Batch& batch) {
        return print_later(batch, 0, {answer(batch.pairs, 1).get(), batch.pairs.size()});
      });
    } else {
      while (answer_together(reader_.read(kLargeBatch, PairReader::Wait::kForBatch))) continue;
    }
    if (options_.csv) print(csv_.header_if_empty());
  }

  void draw_one() {
    const Batch batch = reader_.read(1);
    if (batch.pairs.size() != 1 || !reader_.read(1).pairs.empty()) {
      throw InvalidArgument("--svg draws exactly one pair; --boards draws any number");
    }
    const auto path = answer(batch.pairs, 1);
    OutputFile picture(options_.svg, FileKind::kPicture, options_.files);
    picture.write(draw_svg(engine_.game(), batch.pairs[0], path[0]));
    picture.commit();
    print_later(batch, 0, {path.get(), 1})();
  }

 private:
  [[nodiscard]] std::unique_ptr<Answer[]> answer(std::span<const Pair> pairs, int threads) const {
    auto answers = std::make_unique<Answer[]>(pairs.size());
    engine_.answer(pairs, std::span(answers.get(), pairs.size()), {options_.moves, threads});
    return answers;
  }

  // Answers a batch on all threads. Returns false if it is empty.
  bool answer_together(const Batch& batch) {
    const std::span<const Pair> pairs = batch.pairs;
    // Unrelated pairs gain nothing from a large batch, and their first answers need not wait.
    const std::size_t step = has_hubs(pairs) ? pairs.size() : kSmallBatch;
    for (std::size_t first = 0; first < pairs.size(); first += step) {
      const std::size_t size = std::min(step, pairs.size() - first);
      const auto answers = answer(pairs.subspan(first, size), options_.threads);
      for_each_chunk(size, kSmallBatch, options_.threads, [&](auto begin, auto end) {
        return print_later(batch, first + begin, {&answers[begin], end - begin});
      });
    }
    return !pairs.empty();
  }

  // Formats the answers to the batch's pairs from `first` on. The result prints them.
  Finish print_later(const Batch& batch, std::size_t first, std::span<const Answer> answers) {
    const std::span pairs = std::span(batch.pairs).subspan(first, answers.size());
    std::string text = lines(engine_.game(), options_, pairs, answers);
    if (!options_.csv) return [text = std::move(text)] { print(text); };
    return [this, table = batch.table, file = batch.file, rows = csv_.rows(batch, first, text)] {
      print(csv_.header_before(table.get(), file));
      print(rows);
    };
  }

  const Engine& engine_;
  const AnswerOptions& options_;
  PairReader reader_;
  CsvWriter csv_;
};

}  // namespace

void check_outputs(const AnswerOptions& options) {
  require_safe_standard_output(options.files);
  if (!options.svg.empty()) require_safe_output(options.svg, FileKind::kPicture, options.files);
}

void write_answers(const Engine& engine, const AnswerOptions& options, Batching batching) {
  using std::optional;
  if (options.path || options.boards || !options.svg.empty()) {
    AnswerWriter<optional<Path>> writer(engine, options, {"distance", "moves"});
    options.svg.empty() ? writer.answer_all(batching) : writer.draw_one();
  } else if (options.best_moves) {
    AnswerWriter<optional<BestMoves>>(engine, options, {"distance", "best_moves"})
        .answer_all(batching);
  } else if (options.count_paths) {
    AnswerWriter<optional<PathCount>>(engine, options, {"distance", "paths"}).answer_all(batching);
  } else if (options.distance) {
    AnswerWriter<optional<int>>(engine, options, {"distance"}).answer_all(batching);
  } else {
    AnswerWriter<bool>(engine, options, {}).answer_all(batching);
  }
}

}  // namespace solitaire::cli
