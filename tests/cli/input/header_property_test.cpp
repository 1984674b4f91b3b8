// Seeded tables whose headers tempt a reader to guess. Each must be read rightly or refused.

#include "generate/random.hpp"
#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using Strings = std::vector<std::string>;

enum Level : std::size_t { kSide, kPiece, kAxis };

// A table with a coordinate, a square or a position per cell. Each column has a word for each
// level, and the levels are spread over one to three header rows, as in a MultiIndex of pandas.
class RandomTable {
 public:
  explicit RandomTable(std::uint64_t seed) : random_(seed, 0) {
    choose_words();
    order_columns();
    write_header();
    write_rows();
    add_other_columns();
  }

  [[nodiscard]] std::string text() const {
    std::string all = title_;
    for (const Strings& row : rows_) all += join(row, delimiter_) + "\n";
    return all;
  }

  // The value of --columns that finds the pair.
  [[nodiscard]] std::string column_list() const {
    std::vector<Column> sorted = columns_;
    std::ranges::sort(sorted);
    Strings numbers;
    numbers.reserve(sorted.size());
    for (const Column& column : sorted) {
      const auto place = std::ranges::find(columns_, column) - columns_.begin();
      numbers.push_back(std::to_string(place + 1 + has_index_));
    }
    return join(numbers, ",");
  }

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }
  [[nodiscard]] bool has_one_header_row() const { return header_rows_ == 1; }
  // Whether the manual promises that the table is read without --columns.
  [[nodiscard]] bool is_certain() const { return has_known_words_ && has_one_header_row(); }

 private:
  using Column = std::array<std::size_t, 3>;  // The side, the piece and the axis.

  // The lists that the manual has come first, and there are `known` of them.
  void choose(Level level, std::size_t known, const std::vector<Strings>& lists) {
    const std::size_t index = random_.below(lists.size());
    words_[level] = lists[index];
    has_known_words_ &= index < known || level >= levels_;
  }

  void choose_words() {
    choose(kSide, 4,
           {{"start", "target"},
            {"From", "To"},
            {"initial", "goal"},
            {"old", "new"},
            {"Start", "Ziel"},
            {"von", "nach"},
            {"a", "b"},
            {"pos1", "pos2"},
            {"previous", "current"},
            {"next", "target"}});
    choose(kPiece, 3,
           {{"1", "2", "3", "4"},
            {"0", "1", "2", "3"},
            {"p1", "p2", "p3", "p4"},
            {"A", "B", "C", "D"},
            {"red", "green", "blue", "black"}});
    choose(kAxis, 3,
           {{"row", "col"},
            {"r", "c"},
            {"Row", "Column"},
            {"Zeile", "Spalte"},
            {"rank", "file"},
            {"line", "col"}});
    std::ranges::fill(std::span(sizes_).subspan(levels_), 1);
  }

  // Nests the levels in any order, each forwards or backwards, or else shuffles the columns.
  void order_columns() {
    for (std::size_t index = 0; index < 2 * sizes_[kPiece] * sizes_[kAxis]; ++index) {
      columns_.push_back({index % 2, index / 2 % sizes_[kPiece], index / 2 / sizes_[kPiece]});
    }
    std::array nesting{kAxis, kPiece, kSide};
    if (random_.coin()) random_.shuffle(nesting);
    for (const Level level : nesting) {
      std::ranges::stable_sort(columns_, {}, [&](const Column& column) { return column[level]; });
      if (random_.below(6) == 0) std::ranges::reverse(columns_);
    }
    if (random_.below(3) == 0) random_.shuffle(columns_);
  }

  void write_header() {
    std::vector levels{kSide, kPiece, kAxis};
    levels.resize(levels_);
    random_.shuffle(levels);
    const std::string joint = random_.pick(Strings{"_", "-", delimiter_ == " " ? "_" : " "});
    rows_.assign(header_rows_, Strings(columns_.size()));
    for (std::size_t index = 0; index < levels_; ++index) {
      Strings& row = rows_[index < header_rows_ ? index : random_.below(header_rows_)];
      for (std::size_t place = 0; place < row.size(); ++place) {
        row[place] += row[place].empty() ? "" : joint;
        row[place] += words_[levels[index]][columns_[place][levels[index]]];
      }
    }
    for (Strings& row : std::span(rows_).first(header_rows_ - 1)) restyle(row);
  }

  // Merged cells leave a repeated name blank. pandas numbers the repeats when it saves them again.
  void restyle(Strings& row) {
    const Strings plain = row;
    const std::size_t style = random_.below(4);
    for (std::size_t place = 1; place < row.size(); ++place) {
      const auto repeats = std::ranges::count(std::span(plain).first(place), plain[place]);
      if (style == 0 && delimiter_ != " " && plain[place] == plain[place - 1]) row[place] = "";
      if (style == 1 && repeats > 0) row[place] += format_text(".{}", repeats);
    }
  }

  void write_rows() {
    for (int count = random_.between(1, 4); count > 0; --count) {
      const Pair pair = pairs_.emplace_back(Pair{random_.fill({}, game_.board(), game_.pieces()),
                                                 random_.fill({}, game_.board(), game_.pieces())});
      Strings& row = rows_.emplace_back();
      for (const auto& [side, piece, axis] : columns_) {
        const Position position = side == 0 ? pair.from : pair.to;
        const Square square = position.squares()[piece];
        const std::array cells{format_text("\"{}\"", to_string(position)),
                               format_text("\"({}, {})\"", square.row, square.column),
                               std::to_string(axis == 0 ? square.row : square.column)};
        row.push_back(cells[levels_ - 1]);
      }
    }
  }

  void add_other_columns() {
    const bool has_note = random_.below(4) == 0;
    const std::string index_name =
        random_.pick(Strings{"id", "piece", delimiter_ == " " ? "no" : ""});
    for (std::size_t number = 0; number < rows_.size(); ++number) {
      Strings& row = rows_[number];
      const bool is_header = number < header_rows_;
      if (has_index_)
        row.insert(row.begin(), is_header ? index_name : std::to_string(number - header_rows_));
      if (has_note) row.emplace_back(is_header ? "note" : "easy");
    }
    // Under several header rows, pandas gives the index's name a row of its own.
    if (has_index_ && header_rows_ > 1 && random_.coin()) {
      rows_.emplace(rows_.begin() + static_cast<long>(header_rows_), rows_[0].size())->front() =
          "id";
    }
  }

  Random random_;
  Game game_{8, 8, random_.pick(std::array{2, 3, 4, 4})};
  std::size_t levels_ = random_.pick(std::array<std::size_t, 6>{1, 2, 3, 3, 3, 3});
  std::size_t header_rows_ = 1 + random_.below(levels_);
  std::array<std::size_t, 3> sizes_{2, static_cast<std::size_t>(game_.pieces()), 2};
  std::string delimiter_ = random_.pick(Strings{",", ",", ";", "\t", " "});
  std::string title_ = random_.pick(Strings{"", "", "Pairs for the contest\n", "# new start\n"});
  bool has_index_ = random_.coin();
  bool has_known_words_ = true;
  std::array<Strings, 3> words_;
  std::vector<Column> columns_;
  std::vector<Strings> rows_;
  std::vector<Pair> pairs_;
};

bool is_right(const Parsed& parsed, const RandomTable& table) {
  return parsed == Parsed{table.pairs(), ""};
}

// A file whose fault may shift pairs gets no answers either.
bool is_refused(const Parsed& parsed) {
  return !parsed.fault.empty() && (parsed.pairs.empty() || parsed.may_shift_pairs);
}

constexpr std::uint64_t kTables = 3000;

TEST(Header, GivesTheRightPairsOrARefusal) {
  std::uint64_t certain = 0;
  for (std::uint64_t seed = 0; seed < kTables; ++seed) {
    const RandomTable table(seed);
    const Parsed parsed = parse(table.text(), table.game());
    certain += table.is_certain();
    ASSERT_TRUE(is_right(parsed, table) || (!table.is_certain() && is_refused(parsed)))
        << table.text() << parsed;
  }
  EXPECT_GT(certain, kTables / 20);
}

TEST(Header, IsAlwaysReadWithColumnsIfItHasOneRow) {
  for (std::uint64_t seed = 0; seed < kTables; ++seed) {
    const RandomTable table(seed);
    const Parsed parsed = parse_with(table.column_list(), table.text(), table.game());
    ASSERT_TRUE(is_right(parsed, table) || (!table.has_one_header_row() && is_refused(parsed)))
        << table.column_list() << '\n'
        << table.text() << parsed;
  }
}

}  // namespace
}  // namespace solitaire::test
