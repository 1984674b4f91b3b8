#include "tests/cli/input/examples.hpp"

namespace solitaire::test {
namespace {

// The sample's numbers, `width` per line.
std::string spread(std::size_t width) {
  std::string text = sample();
  for (std::size_t number = 1; number <= 16; ++number) {
    text[2 * number - 1] = number % width == 0 ? '\n' : ' ';
  }
  return text;
}

TEST(Reader, ReadsFilesAsUsersSaveThem) {
  const Parsed clean = parse(read_file(source_file("data/sample.in")));
  ASSERT_EQ(clean.pairs.size(), 3);
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_file("tests/data/ordinary"))) {
    ++files;
    for (const std::size_t piece : {1U, 2U, 7U, 10000U}) {
      EXPECT_EQ(parse(read_file(file), {}, piece), clean) << file;
    }
  }
  EXPECT_EQ(files, 34);
}

TEST(Reader, NamesTheFaultInBadFiles) {
  const auto expect = [](const char* name, std::size_t answers, const char* start) {
    expect_fault(read_file(source_file("tests/data/bad") / name), answers, start);
  };
  expect("zero-based.txt", 1, "3: row 0 is off the board; rows and columns run from 1 to 8");
  expect("off-board.txt", 1, "3: column 12 is off the board");
  expect("negative.txt", 1, "3: column -2 is off the board");
  expect("fraction.txt", 1, "3: '2.5' is not a whole number");
  expect("same-square.txt", 1, "3: two pieces on 1,1");
  expect("missing-number.txt", 1, "3: 7 numbers where a position of 4 pieces on 8x8 has 8");
  expect("half-a-pair.txt", 1, "0: an odd number of positions up to line 3, so a line is missing");
  expect("missing-line.txt", 2, "0: an odd number of positions");
  expect("unknown-first-row.csv", 0, "1: '?' is not a number");
  expect("piece-a-row.csv", 0, "1: the header does not say which number is which");
  expect("pair-a-column.csv", 0, "1: the header does not say which number is which");
  expect("empty-cell.csv", 1, "2: a number is missing");
  expect("typo-first-line.txt", 0, "1: 'S' is not a number");
  expect("two-positions-in-a-cell.csv", 0,
         "2: cell 1 (start) holds 16 numbers where a position has 8");
  expect("wrong-count.txt", 1, "1: 2 pairs announced, 1 found");
  expect("utf16.txt", 0, "1: this is not UTF-8 text");
}

TEST(Reader, RefusesAmbiguousFiles) {
  const auto expect = [](const char* name, const char* cause, const char* columns = nullptr) {
    const std::string text = read_file(source_file("tests/data/ambiguous") / name);
    const Parsed parsed = parse(text);
    EXPECT_TRUE(parsed.pairs.empty()) << name;
    EXPECT_THAT(parsed.fault, HasSubstr(cause)) << name;
    if (columns == nullptr) return;
    EXPECT_THAT(parsed.fault, HasSubstr("--columns")) << name;
    EXPECT_EQ(parse_with(columns, text), parse(read_file(source_file("data/sample.in")))) << name;
  };
  expect("decimal-commas.csv", "2: '4,0' has a decimal comma");
  expect("ids-and-unnamed-columns.csv", "do not single out", "3-18");
  expect("letters-alternate.csv", "do not single out", "A1,A2,A3,A4,B1,B2,B3,B4");
  expect("lists-of-rows.csv", "do not single out");
  expect("names-sorted-as-text.csv", "do not single out", "1,9-16,2-8");
  expect("pivot.csv", "its names repeat");
  expect("side-by-side.txt", "a piece of the start beside one of the target");
  expect("sides-under-coordinates.csv", "several rows", "1,9,3,11,5,13,7,15,2,10,4,12,6,14,8,16");
  expect("three-header-rows.csv", "several rows");
  expect("unknown-words.csv", "do not single out", "1,2,5,6,9,10,13,14,3,4,7,8,11,12,15,16");
}

TEST(Reader, NeverFailsForAComment) {
  for (const char* comment :
       {"# new start", "# target start", "# r1 c1 r2 c2", "# rows, then columns", "# from A to B",
        "# a,b", "# V1 V2 V3 V4 V5 V6 V7 V8", "# id,start,target", "// 0,1,2,3,4,5,6,7", "# \"",
        "#"}) {
    for (const std::size_t width : {1U, 2U, 8U, 16U})
      expect_sample(comment + ('\n' + spread(width)));
    expect_sample(comment + std::string("\n4 4 4 5 5 4 6 5, 2 4 3 3 3 6 4 6\n"));
    expect_sample(comment + std::string("\ntarget,start\n") + comment +
                  "\n2 4 3 3 3 6 4 6,4 4 4 5 5 4 6 5\n");
  }
}

TEST(Reader, BlamesARowOfPieceNumbersAboveTheNames) {
  const Parsed parsed =
      parse(repeated("1,1,2,2,3,3,4,4,", 2) + '\n' + repeated("row,col,", 8) + '\n' + sample_row());
  EXPECT_TRUE(parsed.may_shift_pairs);
  EXPECT_THAT(parsed.fault, HasSubstr("only numbers the pieces"));
}

TEST(Reader, NamesColumnsForARowOfSideNumbersBelowTheNames) {
  const std::string header =
      "axis" + repeated(",row,col", 8) + "\nside" + repeated(",0", 8) + repeated(",1", 8);
  EXPECT_THAT(parse(header + "\n1," + sample_row()).fault, HasSubstr("--columns"));
}

TEST(Reader, NamesADecimalComma) {
  expect_fault("4,0;4,0;4,0;5,0;5,0;4,0;6,0;5,0\n", 0, "1: '4,0' has a decimal comma");
  expect_fault(repeated("\"4,00\",", 16) + '\n', 0, "1: '4,00' has a decimal comma");
  expect_fault("1,0 2,0 3,0 4,0\n", 0, "1: column 0 is off the board");
  expect_fault(repeated("1,0,", 8) + '\n', 0, "1: column 0 is off the board");
}

TEST(Reader, SkipsTitlesAndHeaders) {
  for (const char* title :
       {"Round 2", "HDU 1401", "8x8 board, 4 pieces", "Exported 2026-01-02 10:30", "-----", "sep=;",
        "\xE8\xB7\xB3\xE6\xA3\x8B 1", "Columns, then rows, are checked", "// 1 2 3",
        "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p", "From start to target", "...",
        "Solitaire,,,,,,,,,,,,,,,", "A 5\" board"}) {
    expect_sample(title + ('\n' + sample_row()));
    expect_sample(title + ("\n1\n" + sample()));
  }
  expect_sample("1\nstart, then target\n" + sample());
  expect_sample("Test cases for round 2 of the contest\n" + sample());
  expect_sample("4\uFF0C" + sample_row().substr(2));
  for (const char* piece : {"x1,y1,", "y,x,", "Row 1,Col 1,"}) {
    expect_sample(repeated(piece, 8) + '\n' + sample_row());
  }
  expect_sample("Round 2\n" + spread(2));
  expect_sample("Format: r1 c1 r2 c2 r3 c3 r4 c4 r5 c5 r6 c6 r7 c7 r8 c8\n" + sample());
  expect_sample("a_row,a_col,b_row,b_col,c_row,c_col,d_row,d_col\n" + sample());
  expect_sample("# r1 c1 r2 c2 r3 c3 r4 c4 (r = row c = column)\n" + sample());
  expect_sample("# row col row col row col row col, from start to target, a line each\n" +
                sample());
  expect_sample("row col\n" + spread(2));
  expect_sample("4,4,4,5,5,4,6,5,,2,4,3,3,3,6,4,6,,\n");
}

TEST(Reader, NeverTakesAMistypedLineForATitle) {
  for (const char* line :
       {"S 4 4 5 5 4 6 5", "4 4 4 5 S S S S", "start: 4 4 4 5 5 4 6 5", "4.4.4.5.5.4.6.5",
        "4-4 4-5 5-4 6-5", "4 4 4 5 5 4 6 5x", "NA NA NA NA NA NA NA NA", "- - - - - - - -",
        "x,x,x,x,x,x,x,x", "4 4 4 5 5 4 6 5 is the start of the sample from the judge"}) {
    expect_fault(line + ('\n' + sample()), 0, "1: '");
  }
  for (const char* line : {"4x 4", "4 4 first piece", "? ?"}) {
    expect_fault(line + spread(2).substr(3) + spread(2), 0, "1: '");
  }
  expect_fault(repeated("lost,", 15) + "5\n" + sample_row(), 0, "1: the header does not say");
  // These pass for titles, but then a line is missing.
  EXPECT_TRUE(parse("S 4" + spread(2).substr(3)).may_shift_pairs);
  EXPECT_TRUE(parse('S' + spread(1).substr(1) + spread(1)).may_shift_pairs);
  EXPECT_TRUE(parse("4 four" + spread(2).substr(3), Game(8, 8, 2)).may_shift_pairs);
  expect_fault("4\nfour\n" + spread(1).substr(4) + spread(1), 0, "2: 'four'");
}

TEST(Reader, NeverReadsAnExtraColumn) {
  expect_fault("1," + sample_row(), 0, "1: 17 numbers");
  expect_fault("0," + sample_row(), 0, "1: 17 numbers");
  expect_fault(sample_row().insert(31, ",1"), 0, "1: 17 numbers");
  expect_fault(sample_row().insert(31, ",YES"), 0, "1: 'YES'");
  expect_fault("1 " + sample(), 0, "1: 9 numbers");
  expect_fault("1 4 4\n2 4 5\n3 5 4\n4 6 5\n", 0, "1: 3 numbers", {8, 8, 3});
}

TEST(Reader, NeverTakesASpreadsheetErrorForAComment) {
  for (const char* error : {"#N/A", "#DIV/0!", "#NAME?", "#REF!", "\"#WERT!\""}) {
    expect_fault(sample_row() + error + sample_row().substr(1), 1,
                 "2: a cell holds a spreadsheet error");
  }
  expect_sample(sample_row().insert(31, " #OK!"));
  expect_sample("#TODO!\n#FIXME?,,,\n#TODO! 3 more\n" + sample_row());
  expect_sample("#" + sample_row() + "# N/A\n#why?\n//OK?\n#\u5BF9?\n" + sample_row());
}

TEST(Reader, NeverShiftsPairsPastAHalfOne) {
  expect_fault(sample_row() + "1,1,1,2,2,1,2,2\n" + sample_row(), 1, "2: a start position with no");
  expect_fault(sample_row() + repeated("1,1,1,2,2,1,2,2,,,,,,,,\n", 2), 1,
               "2: a position is missing");
  expect_fault(repeated(",,,,,,,,1,1,1,2,2,1,2,2\n", 2), 0, "1: a position is missing");
  expect_fault(spread(2) + "4 4\n", 1, "0: the input ends after 2 numbers");
  expect_fault(sample() + sample().substr(16) + sample_row(), 1, "0: an odd number of positions");
}

TEST(Reader, ReadsFullWidthDigits) {
  const std::string wide = "\uFF14\uFF0C\uFF14\uFF0C" + sample_row().substr(4);
  const Parsed plain = parse(repeated(sample_row(), 50));
  EXPECT_EQ(parse(repeated(wide, 50)), plain);
  EXPECT_EQ(parse("\uFF15\uFF10\n" + repeated(wide, 50)), plain);
}

TEST(Reader, ReadsRepeatsOfOddlySpelledNumbersAlike) {
  for (const char* start : {"\uFF14 0.4e1", "\uFF10.\uFF14e1 4", "40e-1 \uFF14"}) {
    EXPECT_EQ(parse(repeated(start + sample().substr(3), 9)), parse(repeated(sample(), 9)));
  }
}

TEST(Reader, ChecksTheCount) {
  EXPECT_EQ(parse("0\n"), Parsed());
  expect_sample("1\n" + spread(1));
  expect_fault("1\n" + repeated(sample(), 9), 9, "1: 1 pair announced, 9 found");
  expect_fault("5\n", 0, "1: 5 pairs announced, 0 found");
  expect_fault("-1\n" + sample(), 0, "1: '-1' is neither");
  expect_fault("1e30\n" + sample(), 0, "1: '1e30' is neither");
}

TEST(Reader, TellsEmptyInputFromTextWithNoPair) {
  for (const char* text : {"", "\n \r\n", "\xEF\xBB\xBF", ";;;\n"})
    EXPECT_EQ(parse(text), Parsed());
  for (const char* text : {"hello\n", "# nothing", "r,c\n"}) {
    expect_fault(text, 0, "1: there is text but no pair");
  }
}

TEST(Reader, StopsAfterTooManyTitles) {
  expect_sample(repeated("My cases\n", 1000) + sample());
  EXPECT_THAT(parse(repeated("My cases\n", 1001) + sample()).fault,
              StartsWith("1001: titles fill"));
}

TEST(Reader, NamesTheGameThatTheInputIsNotFor) {
  expect_fault(sample(), 0, "1: 8 numbers where a position of 5 pieces on 8x8 has 10", {8, 8, 5});
  expect_fault(sample(), 0,
               "1: row 6 is off the board; rows run from 1 to 5 and columns from 1 to 8 (the game "
               "is 4 pieces on 5x8)",
               {5, 8, 4});
}

TEST(Reader, QuotesInputShortAndHarmless) {
  expect_fault(sample() + "\x1B[2J", 1, R"(3: '\x1B' is not)");
  expect_fault(sample() + std::string(1000, '7'), 1, "3: '" + std::string(24, '7') + "...' is not");
}

TEST(Reader, ReleasesPairsFromAnEndlessLine) {
  cli::Batch batch;
  cli::PairParser parser({}, {}, cli::Keep::kPairs, batch);
  const std::string line = repeated(sample_row().substr(0, 31) + ' ', 20'000);
  std::string_view unread = line;
  parser.feed(unread, 1);
  EXPECT_FALSE(batch.pairs.empty());
}

}  // namespace
}  // namespace solitaire::test
