#include "cli/common/answer_writer.hpp"

#include <algorithm>
#include <memory>
#include <type_traits>

#include "cli/common_options.hpp"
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

}  // namespace

AnswerWriter::AnswerWriter(Options& options) {
  options.words("FILE", files_, "Files of pairs (default, or -: standard input)");
  options.flag("--distance", distance_, "Add the fewest moves: YES 7");
  options.flag("--path", path_, "Add a shortest path: YES 2 4,4-3,4 5,4-7,4");
  options.flag("--best-moves", best_moves_, "Add every move that starts a shortest path");
  options.flag("--count-paths", count_paths_, "Add the number of shortest paths: YES 7 280");
  options.flag("--boards", boards_, "Draw a shortest path as a row of boards");
  options.file("--svg", svg_, "Draw the shortest path of one pair as a picture");
  options.flag("--json", json_, "Write one JSON object per pair");
  options.allow_one_of(
      {"--distance", "--path", "--best-moves", "--count-paths", "--boards", "--svg"});
  options.allow_one_of({"--boards", "--json"});
  add_threads(options, threads_);
}

void AnswerWriter::check_outputs() const {
  if (svg_.empty()) return;
  require_safe_output(svg_, inputs());
  // With the picture's name forgotten, the file of pairs would take its place.
  require_same_kind(svg_, ".svg");
}

void AnswerWriter::run(const AnswerSource& source) const {
  if (!svg_.empty()) return draw_one(source);
  if (path_ || boards_) return answer_all(source, source.path);
  if (best_moves_) return answer_all(source, source.best_moves);
  if (count_paths_) return answer_all(source, source.count_paths);
  if (distance_) return answer_all(source, source.distance);
  answer_all(source, source.reachable);
}

template <typename Answer>
void AnswerWriter::answer_all(const AnswerSource& source,
                              const AnswerSource::Call<Answer>& call) const {
  const auto answer = [&](std::span<const Pair> pairs, int threads) {
    auto answers = std::make_unique<Answer[]>(pairs.size());
    call(pairs, {answers.get(), pairs.size()}, {.max_moves = source.max_moves, .threads = threads});
    return answers;
  };
  PairReader reader(source.game, files_, print_note);
  if (source.batching == Batching::kSmall) {
    return for_each_batch(reader, kSmallBatch, threads_, [&](std::span<const Pair> pairs) {
      return printer(lines<Answer>(source.game, pairs, {answer(pairs, 1).get(), pairs.size()}));
    });
  }
  const auto answer_together = [&](std::span<const Pair> pairs) {
    const auto answers = answer(pairs, threads_);
    for_each_chunk(pairs.size(), kSmallBatch, threads_, [&](std::size_t begin, std::size_t end) {
      const std::size_t size = end - begin;
      return printer(
          lines<Answer>(source.game, pairs.subspan(begin, size), {&answers[begin], size}));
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

template <typename Answer>
std::string AnswerWriter::lines(const Game& game, std::span<const Pair> pairs,
                                std::span<const Answer> answers) const {
  if constexpr (std::is_same_v<Answer, std::optional<Path>>) {
    if (boards_) {
      const Screen screen = Screen::detect();
      std::string text;
      for (std::size_t index = 0; index < pairs.size(); ++index) {
        text += AnswerLines<Answer>::text(answers.subspan(index, 1));
        if (answers[index]) text += draw_boards(game, pairs[index].from, *answers[index], screen);
      }
      return text;
    }
  }
  return json_ ? AnswerLines<Answer>::json(pairs, answers) : AnswerLines<Answer>::text(answers);
}

void AnswerWriter::draw_one(const AnswerSource& source) const {
  PairReader reader(source.game, files_, print_note);
  const std::vector<Pair> pairs = reader.read(1);
  if (pairs.size() != 1 || !reader.read(1).empty()) {
    throw InvalidArgument("--svg draws exactly one pair; --boards draws any number");
  }
  std::optional<Path> path;
  source.path(pairs, {&path, 1}, {.max_moves = source.max_moves});
  OutputFile(svg_, inputs()).write(draw_svg(source.game, pairs[0], path));
  print(lines<std::optional<Path>>(source.game, pairs, {&path, 1}));
}

std::vector<std::string> AnswerWriter::inputs() const {
  return files_.empty() ? std::vector<std::string>{"-"} : files_;
}

}  // namespace solitaire::cli
