#include "tests/cli/input/examples.hpp"

namespace solitaire::test {
namespace {

// The pattern for each number from 1 to `last`.
std::string each(const char* pattern, int last = 4) {
  std::string text;
  for (int number = 1; number <= last; ++number) text += format_with(pattern, number);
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
  for (const char* piece : {"row{0},col{0},newrow{0},newcol{0},", "ax{0},ay{0},bx{0},by{0},"}) {
    expect_sample(each(piece) + by_piece);
  }
  const std::string by_axis = "\n4,4,5,6,4,5,4,5,2,3,3,4,4,3,6,6\n";
  expect_sample(each("si{},") + each("sj{},") + each("ti{},") + each("tj{},") + by_axis);
  expect_sample(each("col{0},row{0},", 8) + "\n4,4,5,4,4,5,5,6,4,2,3,3,6,3,6,4\n");
  expect_sample("id,target,start,answer\n1,2 4 3 3 3 6 4 6,\"[(4,4),(4,5),(5,4),(6,5)]\",YES\n");
}

TEST(Table, FindsThePartOfTheNamesThatTellsTheStart) {
  for (const auto& [start, target] : std::vector<std::pair<const char*, const char*>>{
           {"row{0}_1,col{0}_1,", "row{0}_2,col{0}_2,"},
           {"r1_{0},c1_{0},", "r2_{0},c2_{0},"},
           {"row{0}_x,col{0}_x,", "row{0}_y,col{0}_y,"},
           {"r{0},c{0},", "r{0},c{0},"},
           {"r{0},c{0},", "r{0}.1,c{0}.1,"},
           {"r{0},c{0},", "r{0}',c{0}',"},
           {"from_r,from_c,", "to_r,to_c,"},
           {"start_r{0},start_c{0},", "ziel_r{0},ziel_c{0},"}}) {
    expect_sample(each(start) + each(target) + '\n' + sample_row());
  }
  expect_sample("start,next,target\n4 4 4 5 5 4 6 5,1 1 1 2 1 3 1 4,2 4 3 3 3 6 4 6\n");
  expect_sample(each("next_r{0},next_c{0},") + each("start_r{0},start_c{0},") +
                each("target_r{0},target_c{0},") + "\n1,1,1,2,1,3,1,4," + sample_row());
  expect_sample("start_time,start,target,source\n9,4 4 4 5 5 4 6 5,2 4 3 3 3 6 4 6,hdu\n");
  expect_sample("# row col row col ...\n" + sample());
}

TEST(Table, NeverDropsOrShiftsARowThatLooksLikeSomethingElse) {
  const std::string row = sample_row().insert(31, ",");
  expect_fault(names() + "note\n1," + row, 0, "2: 18 cells where the table has 17");
  for (const char* first : {"#1,", "//srv/a,"}) {
    expect_fault(format_text("case,{}\n1,{}{}{}", names(), row, first, row), 1,
                 "3: this could be a row");
  }
  expect_fault(each(",V{}", 16) + "\na" + repeated(",", 16) + "\nb," + sample_row(), 0,
               "2: a number is missing");
  expect_fault("id," + names() + "\na," + repeated("x,", 16) + "\nb," + row, 0,
               "1: the header does not say which number is which: the next row has words");
  expect_fault(names() + '\n' + row + "#N/A" + row.substr(1), 1, "3: a cell holds a spreadsheet");
  expect_sample("id," + names() + "\n# 1," + row + "2," + row + "# 3," + row);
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

TEST(Table, ReadsLessThanAPairPerRowIfNamesSayHow) {
  const std::string by_axis = "4,4,5,6,4,5,4,5\n2,3,3,4,4,3,6,6\n";
  expect_sample(each("r{},") + each("c{},").substr(0, 11) + '\n' + by_axis);
  expect_sample("# " + each("r{} ") + each("c{} ") + '\n' + by_axis);
  expect_sample("column row\n4 4\n5 4\n4 5\n5 6\n4 2\n3 3\n6 3\n6 4\n");
  const std::string rows = "\n0,4,4,4,5,5,4,6,5\n1,2,4,3,3,3,6,4,6\n";
  expect_sample("id" + each(",r{0},c{0}") + rows);
  expect_fault("side" + each(",r{0},c{0}") + rows, 0, "1: the header does not say");
  expect_fault("id" + each(",r{0},c{0}") + rows + "2,1,1,1,2,1,3,1,4\n", 1, "0: an odd number");
}

TEST(Table, ReadsNamesThatCountUpwards) {
  for (const char* name : {"V{},", "X{},", "Column{},", "c{},", "{},"}) {
    expect_sample(each(name, 16) + '\n' + sample_row());
    expect_sample("id," + each(name, 16) + "reachable\n3," + sample_row().insert(31, ",YES"));
  }
  for (const std::string header : {"a,b", "0,1", "pos1,pos2"}) {
    expect_sample(header + "\n4 4 4 5 5 4 6 5,2 4 3 3 3 6 4 6\n");
  }
}

TEST(Table, ReadsTheChosenColumns) {
  const Parsed expected = parse(sample());
  const std::string row = "2 4 3 3 3 6 4 6,a note of many words,4 4 4 5 5 4 6 5\n";
  EXPECT_EQ(parse_with("b,a", "a,note,b\n" + row), expected);
  EXPECT_EQ(parse_with("3,1", "# a,note,b\n" + row), expected);
  EXPECT_THAT(parse_with("b,a", "# a,note,b\n" + row).fault, StartsWith("2: --columns must list"));
  EXPECT_EQ(parse_with("3,1", "start,note,target\n" + row), expected);
  EXPECT_EQ(parse_with("3,1", "0,1,2\n" + row), expected);
  EXPECT_EQ(parse_with("3,1", "My pairs\n" + row), expected);
  EXPECT_EQ(parse_with("\"b, c\",1", "a,note,\"b, c\"\n" + row), expected);
  EXPECT_EQ(parse_with("2,1", "| x | y |\n|---|---|\n| 2 4 3 3 3 6 4 6 | 4 4 4 5 5 4 6 5 |\n"),
            expected);
  EXPECT_EQ(parse_with("2-17", "7 4 4 4 5 5 4 6 5 2 4 3 3 3 6 4 6 YES\n"), expected);
  for (const char* list : {"a,c", "1,4", "1,1", "a,1"}) {
    EXPECT_THAT(parse_with(list, "a,note,b\n" + row).fault,
                testing::EndsWith("3 columns: a,note,b"));
  }
  EXPECT_THAT(parse_with("a,3", "a,a,b\n" + row).fault, StartsWith("1: --columns must list"));
  EXPECT_THAT(parse_with("3,1", "a,note,b\nlost,,unknown\n" + row).fault, HasSubstr("has words"));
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
  expect("from,to,next", "4 4 4 5 5 4 6 5,2 4 3 3 3 6 4 6,2 4 3 3 3 6 4 6\n");
  expect("from_row,from_col,to_row,to_col", "1,1,1,2\n");
  expect("x1,y1,x2,y2", "1,1,1,2\n");
  expect_fault("rows,columns\n4 4 5 6,4 5 4 5\n", 0, "2: cell 1 (rows) holds 4 numbers");
  expect("case piece row col", "1 2 4 4\n");
  expect("Case ID\tPiece\tRow\tCol", "1\t2\t4\t4\n");
  expect("target,,,,,,,,start,,,,,,,,\n" + repeated(each("r{0},c{0},"), 2), sample_row());
  expect("id," + names().substr(8), sample_row());
  expect(each("V{},", 17), "1," + sample_row());
  for (const std::string& header :
       {each("pair{},", 16), repeated(each("Zeile{},") + each("Spalte{},"), 2),
        repeated(each("x{},") + each("y{},"), 2), each("r{0},c{0},r{0},c{0},"),
        each("nach_r{0},nach_c{0},") + each("von_r{0},von_c{0},"),
        each("bx{0},by{0},") + each("ax{0},ay{0},"),
        each("x{0}_x,y{0}_x,") + each("x{0}_y,y{0}_y,"),
        each("i{0}_x,j{0}_x,") + each("i{0}_y,j{0}_y,")}) {
    expect(header, sample_row());
  }
  expect(repeated("row,col,", 8), "1,1,2,2,3,3,4,4,1,1,2,2,3,3,4,4\n" + sample_row());
  expect("start_row start_col target_row target_col",
         repeated("1 2 3 4 ", 4) + '\n' + sample_row());
  expect_fault("target start\n" + sample_row(), 0, "2: 1 cell where the table has 2");
}

TEST(Table, NamesTheFaultInARow) {
  const std::string start = "id," + names() + "note\n\"1\n\"," + sample_row().insert(31, ",");
  const auto expect = [&](const std::string& row, const char* fault) {
    expect_fault(start + row, 1, fault);
  };
  expect("2," + sample_row(), "4: 17 cells where the table has 18");
  expect("2," + sample_row().insert(31, ",a, b"), "4: 19 cells");
  expect("2," + sample_row().insert(31, ",").substr(1),
         "4: a number is missing: cell 2 (from_r1) is empty");
  expect("2,4 " + sample_row().insert(31, ","),
         "4: cell 2 (from_r1) holds 2 numbers where a coordinate has 1: '4 4'");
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
  expect_fault("id," + names() + "\n1" + each(",lost{}", 16) + '\n', 0, "1: the header");
  expect_fault(names() + '\n' + repeated("TBD,", 16) + '\n' + sample_row(), 0, "1: the header");
}

}  // namespace
}  // namespace solitaire::test
