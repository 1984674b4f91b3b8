#include <fmt/format.h>

#include "tests/cli/input/examples.hpp"

namespace solitaire::test {
namespace {

// The pattern for each number from 1 to `last`.
std::string each(const char* pattern, int last = 4) {
  std::string text;
  for (int number = 1; number <= last; ++number) text += fmt::format(fmt::runtime(pattern), number);
  return text;
}

std::string names() { return each("from_r{0},from_c{0},") + each("to_r{0},to_c{0},"); }

TEST(Table, ReadsColumnsByName) {
  const std::string target_first = "\n2,4,3,3,3,6,4,6,4,4,4,5,5,4,6,5\n";
  expect_sample(each("toRow{0},toCol{0},") + each("fromRow{0},fromCol{0},") + target_first);
  expect_sample(each("tx{0},ty{0},") + each("sx{0},sy{0},") + target_first);
  expect_sample(each("终点行{0}，终点列{0}，") + each("起点行{0}，起点列{0}，") + target_first);
  expect_sample(each("target{},", 8) + each("start{},", 8) + target_first);
  expect_sample("# " + each("to_r{0} to_c{0} ") + each("r{0} c{0} ") + target_first);
  expect_sample(each("to_r{0},to_c{0},") + each("r{0},c{0},") + "\n# a note\nA title" +
                target_first);

  const std::string by_piece = "\n4,4,2,4,4,5,3,3,5,4,3,6,6,5,4,6\n";
  for (const char* piece : {"from_r,from_c,to_r,to_c,", "row{0},col{0},newrow{0},newcol{0},",
                            "ax{0},ay{0},bx{0},by{0},", "r{0},c{0},r{0}',c{0}',"}) {
    expect_sample(each(piece) + by_piece);
  }
  const std::string by_axis = "\n4,4,5,6,4,5,4,5,2,3,3,4,4,3,6,6\n";
  expect_sample(repeated(each("x{},") + each("y{},"), 2) + by_axis);
  expect_sample(repeated(each("i{},") + each("j{},"), 2) + by_axis);
  expect_sample(each("col{0},row{0},", 8) + "\n4,4,5,4,4,5,5,6,4,2,3,3,6,3,6,4\n");
  expect_sample("id,target,start,answer\n1,2 4 3 3 3 6 4 6,\"[(4,4),(4,5),(5,4),(6,5)]\",YES\n");
}

TEST(Table, FindsThePartOfTheNamesThatTellsTheStart) {
  for (const char* square : {"row{0}_#,col{0}_#,", "x{0}#,y{0}#,", "r#_{0},c#_{0},",
                             "r{0}_@,c{0}_@,", "x{0}.@,y{0}.@,"}) {
    std::string start = each(square);
    std::string target = start;
    std::ranges::replace(start, '#', '1');
    std::ranges::replace(target, '#', '2');
    std::ranges::replace(start, '@', 'x');
    std::ranges::replace(target, '@', 'y');
    expect_sample(start + target + '\n' + sample_row());
  }
  expect_sample(each("ar{0},ac{0},br{0},bc{0},cr{0},cc{0},dr{0},dc{0},", 2) + '\n' + sample_row());
  expect_sample(each("a{0}_x,a{0}_y,b{0}_x,b{0}_y,c{0}_x,c{0}_y,d{0}_x,d{0}_y,", 2) + '\n' +
                sample_row());
  expect_sample(each("r{0}_1,c{0}_1,r{0}_2,c{0}_2,") + "\n4,4,2,4,4,5,3,3,5,4,3,6,6,5,4,6\n");
  expect_sample("start_time,start,target,source\n9,4 4 4 5 5 4 6 5,2 4 3 3 3 6 4 6,hdu\n");
  expect_sample("# row col row col ...\n" + sample());
}

TEST(Table, NeverDropsOrShiftsARowThatLooksLikeSomethingElse) {
  const std::string row = sample_row().insert(31, ",");
  expect_fault(names() + "note\n1," + row, 0, "2: 18 cells where the table has 17");
  for (const char* first : {"# 1,", "//srv/a,"}) {
    expect_fault(fmt::format("case,{}\n1,{}{}{}", names(), row, first, row), 1,
                 "3: this could be a row");
  }
  expect_fault(each(",V{}", 16) + "\na" + repeated(",", 16) + "\nb," + sample_row(), 0,
               "2: a number is missing");
  expect_fault("id," + names() + "\na," + repeated("x,", 16) + "\nb," + row, 0, "2: 'x'");
}

TEST(Table, IgnoresOtherColumns) {
  expect_sample("id,answer," + names() + "\n1,#N/A," + sample_row());
  expect_sample("# " + names() + '\n' + names() + '\n' + sample_row());
  expect_sample("```csv\nid," + names() + "\n1," + sample_row() + "```\n");
  expect_sample("rows,cols," + names() + "\n8,8," + sample_row());
  expect_sample("| id |" + each(" r{0} | c{0} |", 8) + "\n|" + repeated(" --- |", 17) +
                "\n| 7 |4|4|4|5|5|4|6|5|2|4|3|3|3|6|4|6|\n");
  expect_sample("#," + names() + "\n1," + sample_row());
  expect_sample("note," + names() + '\n' + repeated("word ", 40) + ',' + sample_row());
  expect_sample("note," + names() + "\n\"a,\n\"\"b\"\"\"," + sample_row() + "# \"\n,,,\n\x1A");
  expect_sample("id " + each("r{0}  c{0} ", 8) + "\n 7  4 4 4 5 5 4 6 5 2 4 3 3 3 6 4 6 \n");
  expect_sample("| id |" + each(" r{0} | c{0} |", 8) + "\n|" + repeated("---|", 17) +
                "\n| 7 |4|4|4|5|5|4|6|5|2|4|3|3|3|6|4|6|\n");
}

TEST(Table, SkipsTheIndexThatPandasAndRWrite) {
  expect_sample("Unnamed: 0," + each("V{},", 16) + "\n5," + sample_row());
  expect_sample(each(",p{}", 8) + "\n0,4 4,4 5,5 4,6 5,2 4,3 3,3 6,4 6\n");
  expect_sample(each("\"V{}\" ", 16) + "\n\"1\" 4 4 4 5 5 4 6 5 2 4 3 3 3 6 4 6\n");
  expect_fault(each(",V{}", 16) + '\n' + sample_row(), 0, "2: 16 cells where the table has 17");
}

TEST(Table, RefusesAHeaderThatLeavesTheOrderOpen) {
  const auto expect = [](const std::string& header, const std::string& rows) {
    expect_fault(header + '\n' + rows, 0, "1: the header does not say which number is which");
  };
  const std::string positions = "4,4,4,5,5,4,6,5\n2,4,3,3,3,6,4,6\n";
  expect("0,1,2,3,4,5,6,7", positions);
  expect(each("pair{} ", 8), sample());
  expect(each("r{},") + each("c{},"), positions);
  expect("# " + each("r{} ") + each("c{} "), sample());
  expect("# column row\n# made today\nCases", "4 4\n");
  expect("column row", "4 4\n");
  expect("start target", "1 1 1 2\n");
  expect("from_row,from_col,to_row,to_col", "1,1,1,2\n");
  expect("x1,y1,x2,y2", "1,1,1,2\n");
  expect("rows,columns", "4 4 5 6,4 5 4 5\n");
  expect("case piece row col", "1 2 4 4\n");
  expect("Case ID\tPiece\tRow\tCol", "1\t2\t4\t4\n");
  expect("target start", sample_row());
  expect_fault(
      "target,,,,,,,,start,,,,,,,\n" + repeated(each("r{0},c{0},"), 2) + '\n' + sample_row(), 0,
      "3: ");
  expect("id," + names().substr(8), sample_row());
  expect("id," + each("V{},", 16), "1," + sample_row());
  expect(repeated(each("Zeile{},") + each("Spalte{},"), 2), sample_row());
}

TEST(Table, NamesTheFaultInARow) {
  const std::string start = "id," + names() + "note\n\"1\n\"," + sample_row().insert(31, ",");
  const auto expect = [&](const std::string& row, const char* fault) {
    expect_fault(start + row, 1, fault);
  };
  expect("2," + sample_row(), "4: 17 cells where the table has 18");
  expect("2," + sample_row().insert(31, ",a, b"), "4: 19 cells");
  expect("2," + sample_row().insert(31, ",").substr(1), "4: a number is missing: cell 2 has 0");
  expect("2,4 " + sample_row().insert(31, ","), "4: a number is extra: cell 2 has 2");
  expect("2,#N/A" + sample_row().insert(31, ",").substr(1), "4: a cell holds a spreadsheet error");
  expect("#2," + sample_row().insert(31, ","), "4: this could be a row or a comment");
  const std::string stray = "2," + sample_row().insert(31, ",\"hard");
  expect(stray, "4: a quote is not closed");
  expect(stray + "3," + sample_row().insert(31, ",\"easy\""), "4: a quote is not closed");
  EXPECT_THAT(parse(start + stray + repeated(sample_row(), 20'000)).fault,
              StartsWith("4: this row is longer than 512 KiB"));
}

TEST(Table, NeverTakesAFirstRowForATitle) {
  expect_fault("id," + names() + "\n#1," + sample_row().insert(31, ","), 0, "2: this could be");
  expect_fault("id," + names() + "\na" + repeated(",-", 16) + '\n', 0, "2: '-' is not");
  expect_fault("id," + names() + "\na" + repeated(",", 16) + '\n', 0, "2: a number is missing");
  expect_fault("id," + names() + "\na" + repeated(",?", 16) + '\n', 0, "2: '?' is not");
  expect_fault("id," + names() + "\n1" + each(",lost{}", 16) + '\n', 0, "2: 'lost1' is not");
  expect_fault(names() + '\n' + repeated("TBD,", 16) + '\n' + sample_row(), 0, "2: 'TBD' is not");
}

}  // namespace
}  // namespace solitaire::test
