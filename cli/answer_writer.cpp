#include "cli/answer_writer.hpp"

#include <filesystem>
#include <memory>
#include <type_traits>

#include "cli/common_options.hpp"
#include "cli/input/batches.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/boards.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/svg.hpp"
#include "cli/output/terminal.hpp"

namespace solitaire::cli {

AnswerWriter::AnswerWriter(Options& options) {
  options.words("FILE", files_, "Files of pairs (default, or -: standard input)");
  options.flag("--distance", distance_, "Add the fewest moves: YES 7");
  options.flag("--path", path_, "Add a shortest path: YES 2 4,4-3,4 5,4-7,4");
  options.flag("--boards", boards_, "Draw a shortest path as a row of boards");
  options.file("--svg", svg_, "Draw the shortest path of one pair as a picture");
  options.flag("--json", json_, "Write one JSON object a pair");
  options.allow_one_of({"--distance", "--path", "--boards", "--svg"});
  options.allow_one_of({"--boards", "--json"});
  add_threads(options, threads_);
}

void AnswerWriter::run(const AnswerSource& source) const {
  if (!svg_.empty()) return draw_one(source);
  if (path_ || boards_) return answer_all(source, source.path);
  if (distance_) return answer_all(source, source.distance);
  answer_all(source, source.reachable);
}

template <typename Answer>
void AnswerWriter::append(std::string& out, Pair pair, const Answer& answer) const {
  if (json_) return append_json(out, pair, answer);
  append_line(out, answer);
}

template <typename Answer>
void AnswerWriter::answer_all(const AnswerSource& source,
                              const AnswerSource::Call<Answer>& call) const {
  const Screen screen = boards_ ? Screen::detect() : Screen();
  PairReader reader(source.game, files_);
  for_each_batch(reader, source.batch_size, threads_, [&](std::span<const Pair> pairs) -> Finish {
    const auto answers = std::make_unique<Answer[]>(pairs.size());
    call(pairs, {answers.get(), pairs.size()});
    std::string text;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const Answer& answer = answers[index];
      append(text, pairs[index], answer);
      if constexpr (std::is_same_v<Answer, std::optional<Path>>) {
        if (boards_ && answer) text += draw_boards(source.game, pairs[index].from, *answer, screen);
      }
    }
    return [text = std::move(text)] { print(text); };
  });
}

void AnswerWriter::draw_one(const AnswerSource& source) const {
  // With the picture's name forgotten, the file of pairs would take its place.
  std::error_code unknown;
  if (std::filesystem::is_regular_file(svg_, unknown) && !svg_.ends_with(".svg") &&
      std::filesystem::file_size(svg_, unknown) > 0) {
    throw InvalidArgument("--svg would overwrite " + svg_ + "; name a file that ends in .svg");
  }
  PairReader reader(source.game, files_);
  const std::vector<Pair> pairs = reader.read(1);
  if (pairs.size() != 1 || !reader.read(1).empty()) {
    throw InvalidArgument("--svg draws exactly one pair; --boards draws any number");
  }
  std::optional<Path> path;
  source.path(pairs, {&path, 1});
  OutputFile(svg_, files_.empty() ? std::vector<std::string>{"-"} : files_)
      .write(draw_svg(source.game, pairs[0], path));
  std::string line;
  append(line, pairs[0], path);
  print(line);
}

}  // namespace solitaire::cli
