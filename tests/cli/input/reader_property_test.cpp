// Seeded files in every mix of styles, valid and damaged.

#include "generate/random.hpp"
#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"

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
          for (const int value : {row, column}) numbers.push_back(format_with(form, value));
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
    for (const auto& line : lines) all += join(line, separator_) + line_end_;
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

TEST(Reader, ReportsADamagedLineAfterTheEarlierPairs) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed, 1);
    StyledFile file(random);
    const std::size_t data_lines = file.lines.size() - file.first_data_line;
    if (data_lines < 3) continue;
    const std::size_t valid_lines = 2 + random.below(data_lines - 2);
    auto& line = file.lines[file.first_data_line + valid_lines];
    // With a number per line, a wrong count of them leaves open whether the first is a count of
    // pairs.
    const std::size_t harm = random.below(file.width == 1 ? 3 : 5);
    if (harm < 3) line[random.below(line.size())] = Texts{"9", "0", "S"}[harm];
    if (harm == 3) line.pop_back();
    if (harm == 4) line.emplace_back("1");

    const Parsed parsed = parse(file.text(), file.game);
    file.pairs.resize(valid_lines * file.width /
                      (4 * static_cast<std::size_t>(file.game.pieces())));
    ASSERT_EQ(parsed.pairs, file.pairs) << file.text();
    ASSERT_THAT(parsed.fault,
                StartsWith(format_text("{}: ", file.first_data_line + valid_lines + 1)))
        << file.text();
  }
}

TEST(Reader, NoticesALostLineUnlessItHeldWholePairs) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed, 2);
    StyledFile file(random);
    // With a number per line, a count can pass for the lost number.
    if (file.width == 1 || file.width > 2 * static_cast<std::size_t>(file.game.pieces())) continue;
    file.lines.erase(file.lines.end() - 1 -
                     static_cast<long>(random.below(file.lines.size() - file.first_data_line)));
    ASSERT_TRUE(parse(file.text(), file.game).may_shift_pairs) << file.text();
  }
}

// Fills in a line's pattern. D is a coordinate's digit, W a full-width one, and N any other digit.
std::string line_like(std::string_view pattern, int pieces, Random& random) {
  std::string line;
  for (int index = 0; const char byte : pattern) {
    // A piece's number is its row, so that squares seldom repeat. A few digits are wrong.
    int digit = index % 2 == 0 ? index / 2 % pieces + 1 : random.between(1, 8);
    if (byte == 'N' || random.below(500) == 0) digit = random.between(0, 9);
    index += byte == 'D' || byte == 'W';
    if (byte == 'W') {
      line += "\xEF\xBC" + std::string(1, static_cast<char>(0x90 + digit));
    } else {
      line += byte == 'D' || byte == 'N' ? static_cast<char>('0' + digit) : byte;
    }
  }
  return line;
}

// The fast path learns from text that repeats, so this repeats one line with other digits.
std::string repetitive_file(int pieces, Random& random) {
  const Texts spellings{"D.0", "0D", "De0", "0.De1", "D0e-1", "W", "0.We1", "W0e-1", "+D"};
  const bool is_table = random.coin();
  const int numbers = (is_table || random.coin() ? 4 : 2) * pieces;
  std::string text = is_table ? "id" : "";
  std::string pattern = is_table ? random.pick(Texts{"N", "xNN", "\"#N\""}) : "";
  for (int number = 0; number < numbers; ++number) {
    if (is_table) text += format_text(",V{}", number);
    pattern += is_table ? "," : random.pick(Texts{" ", ",", ", "});
    pattern += random.below(5) == 0 ? random.pick(spellings) : "D";
  }
  pattern += random.pick(Texts{"\n", "\r\n", "\r", " # N\n", "\n\n", "\n# N,NN\n"});
  text += '\n';
  for (int line = 0; line < 40; ++line) text += line_like(pattern, pieces, random);
  return text;
}

TEST(Reader, GivesTheSameResultOnTheFastPathAsOnTheGeneralOne) {
  std::size_t pairs = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed, 5);
    const Game game(8, random.between(7, 8), random.between(1, 4));
    const std::string text = repetitive_file(game.pieces(), random);
    // Keeping every square turns the fast path off.
    const Parsed general = parse(text, game, SIZE_MAX, cli::Keep::kSquares);
    ASSERT_EQ(parse(text, game), general) << text;
    ASSERT_EQ(parse(text, game, SIZE_MAX, cli::Keep::kRows), general) << text;
    pairs += general.pairs.size();
  }
  EXPECT_GT(pairs, 10'000);
}

// Random pairs in named columns, in a random order and among other columns.
struct StyledTable {
  explicit StyledTable(Random& random)
      : game(random.between(3, 8), random.between(3, 8), random.between(1, 4)),
        delimiter(random.pick(Texts{",", ";", "\t", "|", ", "})),
        line_end(random.pick(Texts{"\n", "\r\n", "\r"})) {
    for (int count = random.between(1, 12); count > 0; --count) {
      pairs.push_back({random.fill({}, game.board(), game.pieces()),
                       random.fill({}, game.board(), game.pieces())});
    }
    add_coordinates(random);
    for (int count = random.between(0, 3); count > 0; --count) {
      Column column{random.pick(Texts{"id", "Case #", "expected", "row", "\"Remarks,\nif any\""})};
      for (std::size_t row = 0; row < pairs.size(); ++row) {
        column.emplace_back(random.pick(Texts{"", "3", "12", "YES", "a 5\" board", "see #3",
                                              "\"1,2;3|4\t\"\"5\"\"\"", "\"two\r\n# lines\""}));
      }
      columns.push_back(column);
    }
    random.shuffle(columns);
  }

  void add_coordinates(Random& random) {
    using Words = std::array<const char*, 2>;
    const Words sides = random.pick(std::array<Words, 4>{
        {{"from", "to"}, {"Start", "Target"}, {"INITIAL", "FINAL"}, {"source", "goal"}}});
    const Words axes =
        random.pick(std::array<Words, 3>{{{"r", "c"}, {"Row", "Column"}, {"ROW", "COL"}}});
    const char* name =
        random.pick(Texts{"{0}_{1}{2}", "{0} {1} {2}", "\"{1}{2}.{0}\"", "p{2}-{0}-{1}"});
    const char* form = random.pick(Texts{"{}", "{}.0", "\"{}\""});
    for (std::size_t index = 0; index < 4 * static_cast<std::size_t>(game.pieces()); ++index) {
      const std::size_t side = index % 2;
      const std::size_t axis = index / 2 % 2;
      Column column{format_with(name, sides[side], axes[axis], index / 4 + 1)};
      for (const Pair pair : pairs) {
        const Square square = (side == 0 ? pair.from : pair.to).squares()[index / 4];
        column.push_back(format_with(form, axis == 0 ? square.row : square.column));
      }
      columns.push_back(column);
    }
  }

  [[nodiscard]] std::string rows(std::size_t begin, std::size_t end) const {
    std::string text;
    for (std::size_t row = begin; row < end; ++row) {
      for (const Column& column : columns)
        text += (&column == columns.data() ? "" : delimiter) + column[row];
      text += line_end;
    }
    return text;
  }

  using Column = std::vector<std::string>;
  Game game;
  std::string delimiter;
  std::string line_end;
  std::vector<Pair> pairs;
  std::vector<Column> columns;
};

TEST(Reader, ReadsNamedColumnsInAnyOrderAmongOthers) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed, 3);
    const StyledTable table(random);
    const std::string text = table.rows(0, table.pairs.size() + 1);
    for (const std::size_t piece : {SIZE_MAX, 1 + random.below(100)}) {
      ASSERT_EQ(parse(text, table.game, piece), (Parsed{table.pairs, ""})) << text;
    }
  }
}

TEST(Reader, ReportsARowThatLostACellAtItsLine) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed, 4);
    StyledTable table(random);
    const std::size_t row = 1 + random.below(table.pairs.size());
    const std::string before = table.rows(0, row);
    table.columns.erase(table.columns.begin() +
                        static_cast<long>(random.below(table.columns.size())));
    if (row == 1) continue;  // A first row of another width may make the header a title.
    const std::string text = before + table.rows(row, row + 1);
    const Parsed parsed = parse(text, table.game);
    table.pairs.resize(row - 1);
    ASSERT_EQ(parsed.pairs, table.pairs) << text;
    std::size_t line = 1;
    for (std::size_t index = 0; index < before.size(); ++index) {
      line += before[index] == '\n' || (before[index] == '\r' && before[index + 1] != '\n');
    }
    ASSERT_THAT(parsed.fault, StartsWith(format_text("{}: ", line))) << text;
  }
}

}  // namespace
}  // namespace solitaire::test
