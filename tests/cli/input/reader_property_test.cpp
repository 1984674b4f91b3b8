// Seeded files in every mix of styles, sound and spoilt.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/random.hpp"

namespace solitaire::test {
namespace {

using Texts = std::vector<const char*>;

// Random pairs of a random game, in a random style.
class StyledFile {
 public:
  explicit StyledFile(Random& random)
      : game(random.between(3, 8), random.between(3, 8), random.between(2, 4)) {
    const auto size = 2 * static_cast<std::size_t>(game.pieces());
    width = random.pick(std::array<std::size_t, 6>{1, 2, size, size, 2 * size, 4 * size});
    std::vector<std::string> numbers;
    const char* form =
        random.pick(Texts{"{}", "{}", "{}.0", "{}e0", "\"{}\"", "0{}", "+{}", "({})"});
    for (int count = 2 * random.between(1, 10); count > 0; --count) {
      const Pair pair = pairs.emplace_back(Pair{random.fill({}, game.board(), game.pieces()),
                                                random.fill({}, game.board(), game.pieces())});
      for (auto squares : {pair.from.squares(), pair.to.squares()}) {
        random.shuffle(squares);
        for (const auto [row, column] : squares) {
          for (const int value : {row, column})
            numbers.push_back(fmt::format(fmt::runtime(form), value));
        }
      }
    }
    if (random.coin()) lines.push_back({"Cases for a contest in 2026"});
    if (random.coin()) lines.push_back({std::to_string(pairs.size())});
    first_data_line = lines.size();
    for (auto next = numbers.begin(); next != numbers.end(); next += static_cast<long>(width)) {
      lines.emplace_back(next, next + static_cast<long>(width));
    }
    separator_ = random.pick(Texts{" ", "\t", ",", ", ", ";", " | ", "\xC2\xA0", "\xEF\xBC\x8C"});
    line_end_ = random.pick(Texts{"", "", " ", ",", " # 1 2", "//x"});
    line_end_ += random.pick(Texts{"\n", "\r\n", "\r"});
    start_ = random.pick(Texts{"", "\xEF\xBB\xBF"});
    end_ = random.pick(Texts{"", "\n\n", "\x1A"});
  }

  [[nodiscard]] std::string text() const {
    std::string all = start_;
    for (const auto& line : lines)
      all += fmt::format("{}{}", fmt::join(line, separator_), line_end_);
    return all + end_;
  }

  Game game;
  std::size_t width;
  std::vector<Pair> pairs;
  std::vector<std::vector<std::string>> lines;
  std::size_t first_data_line;

 private:
  std::string separator_;
  std::string line_end_;
  std::string start_;
  std::string end_;
};

TEST(Reader, ReadsAnyMixOfStylesAcrossAnyBufferEdges) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed, 0);
    const StyledFile file(random);
    for (const std::size_t piece : {SIZE_MAX, 1 + random.below(100)}) {
      ASSERT_EQ(parse(file.text(), file.game, piece), (Parsed{file.pairs, ""})) << file.text();
    }
  }
}

TEST(Reader, ReportsASpoiltLineThereAfterTheEarlierPairs) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed, 1);
    StyledFile file(random);
    const std::size_t data_lines = file.lines.size() - file.first_data_line;
    if (data_lines < 3) continue;
    const std::size_t sound_lines = 2 + random.below(data_lines - 2);
    auto& line = file.lines[file.first_data_line + sound_lines];
    // With a number a line, a wrong count of them leaves open whether the first is a count of
    // pairs.
    const std::size_t harm = random.below(file.width == 1 ? 3 : 5);
    if (harm < 3) line[random.below(line.size())] = Texts{"9", "0", "S"}[harm];
    if (harm == 3) line.pop_back();
    if (harm == 4) line.emplace_back("1");

    const Parsed parsed = parse(file.text(), file.game);
    file.pairs.resize(sound_lines * file.width /
                      (4 * static_cast<std::size_t>(file.game.pieces())));
    ASSERT_EQ(parsed.pairs, file.pairs) << file.text();
    ASSERT_THAT(parsed.fault,
                StartsWith(fmt::format("{}: ", file.first_data_line + sound_lines + 1)))
        << file.text();
  }
}

}  // namespace
}  // namespace solitaire::test
