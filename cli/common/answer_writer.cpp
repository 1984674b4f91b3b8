#include "cli/common/answer_writer.hpp"

#include <algorithm>
#include <memory>
#include <type_traits>

#include "cli/input/batches.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/boards.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/svg.hpp"
#include "cli/output/terminal.hpp"
#include "solver/grouping.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kSmallBatch = 8192;
constexpr std::size_t kLargeBatch = std::size_t{1} << 20;

Finish printer(std::string text) {
  return [text = std::move(text)] { print(text); };
}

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

template <typename Answer>
void answer_all(const Engine& engine, const AnswerOptions& options, Batching batching) {
  const auto answer = [&](std::span<const Pair> pairs, int threads) {
    auto answers = std::make_unique<Answer[]>(pairs.size());
    engine.answer(pairs, std::span(answers.get(), pairs.size()), {options.moves, threads});
    return answers;
  };
  const auto print_later = [&](std::span<const Pair> pairs, const Answer* answers) {
    return printer(lines<Answer>(engine.game(), options, pairs, {answers, pairs.size()}));
  };
  PairReader reader(engine.game(), options.files, print_note);
  if (batching == Batching::kSmall) {
    return for_each_batch(reader, kSmallBatch, options.threads, [&](std::span<const Pair> pairs) {
      return print_later(pairs, answer(pairs, 1).get());
    });
  }
  const auto answer_together = [&](std::span<const Pair> pairs) {
    const auto answers = answer(pairs, options.threads);
    for_each_chunk(pairs.size(), kSmallBatch, options.threads, [&](auto begin, auto end) {
      return print_later(pairs.subspan(begin, end - begin), &answers[begin]);
    });
  };
  for_each_gathered(reader, kLargeBatch, [&](std::span<const Pair> pairs) {
    // Unrelated pairs gain nothing from a large batch, and their first answers need not wait.
    const std::size_t size = has_hubs(pairs) ? pairs.size() : kSmallBatch;
    for (std::size_t begin = 0; begin < pairs.size(); begin += size) {
      answer_together(pairs.subspan(begin, std::min(size, pairs.size() - begin)));
    }
  });
}

void draw_one(const Engine& engine, const AnswerOptions& options) {
  PairReader reader(engine.game(), options.files, print_note);
  const std::vector<Pair> pairs = reader.read(1);
  if (pairs.size() != 1 || !reader.read(1).empty()) {
    throw InvalidArgument("--svg draws exactly one pair; --boards draws any number");
  }
  const std::optional<Path> path = engine.path(pairs[0].from, pairs[0].to, options.moves);
  OutputFile picture(options.svg, FileKind::kPicture, options.files);
  picture.write(draw_svg(engine.game(), pairs[0], path));
  picture.commit();
  print(lines<std::optional<Path>>(engine.game(), options, pairs, {&path, 1}));
}

}  // namespace

void check_outputs(const AnswerOptions& options) {
  require_safe_standard_output(options.files);
  if (!options.svg.empty()) require_safe_output(options.svg, FileKind::kPicture, options.files);
}

void write_answers(const Engine& engine, const AnswerOptions& options, Batching batching) {
  if (!options.svg.empty()) {
    draw_one(engine, options);
  } else if (options.path || options.boards) {
    answer_all<std::optional<Path>>(engine, options, batching);
  } else if (options.best_moves) {
    answer_all<std::optional<BestMoves>>(engine, options, batching);
  } else if (options.count_paths) {
    answer_all<std::optional<PathCount>>(engine, options, batching);
  } else if (options.distance) {
    answer_all<std::optional<int>>(engine, options, batching);
  } else {
    answer_all<bool>(engine, options, batching);
  }
}

}  // namespace solitaire::cli
