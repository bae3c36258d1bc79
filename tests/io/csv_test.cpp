#include "eyas/io/csv.h"

#include "support/support.h"

namespace eyas {
namespace {

using testing::IsNan;

CsvColumns read(std::string_view text) {
  const Scratch scratch;
  return read_csv_columns(scratch.write("table.csv", text), {"t", "start_x"});
}

TEST(Csv, ReadsATableHoweverItWasSaved) {
  for (const std::string_view text : {
           "t,start_x\n0.5,-1.250\n1,2e3\n",
           "\xEF\xBB\xBFt,start_x\r\n0.5,-1.25\r\n1,2000",
           "t,start_x\r0.5,-1.25\r1,+2000\r",
           "t;start_x\n0,5;-1,250\n1;2000\n",
           "t\tstart_x\n0,5\t-1,25\n1\t2000\n",
           "\"t\",\"start_x\"\n\"0,5\",\"-1,25\"\n\"1\",\"2000\"\n",
           " T , Start X \n 0.5 , -1.25 \n\n,\n1, 2000,\n",
           "Flight 3, hall B, indoors\n\nt,start_x\n0.5,-1.25\n1,2000\n",
           "sep=;\nFlight 3;\n;\nt;start_x\n0.5;-1.25\n1;2000\n",
           "# made by us, today\nt,start_x\n0.5,-1.25\n# a pause\n1,2000\n",
           "# t,start_x\n0.5,-1.25\n1,2000\n",
           "t,start_x\n0.5,-1.25\nt,start_x\n1,2000\n",
           "note,start_x,t\n\"a, \"\"b\"\"\nc\",-1.25,0.5\n5\" prop,2000,1\n",
           "t,start_x,note\n0.5,-1.25\n1,2000\n",
       }) {
    EXPECT_THAT(read(text).values, ElementsAre(ElementsAre(0.5, 1), ElementsAre(-1.25, 2000)))
        << text;
  }
}

TEST(Csv, GivesNanForWhatIsMissingOrCutOff) {
  const CsvColumns table = read("t,start_x,y\n0,,1\n\n1,NaN,1\n2,#N/A,1\n3,0.1");
  EXPECT_THAT(table.values[0], ElementsAre(0, 1, 2, IsNan()));
  EXPECT_THAT(table.values[1], testing::Each(IsNan()));
  EXPECT_THAT(table.lines, ElementsAre(2, 4, 5, 6));
}

TEST(Csv, RefusesWithPlaceAndCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "no row of column names"},
           {"t,start_x\n#DIV/0!,2\n", "'#DIV/0!' is not a number"},
           {"1,2\n3,4\n", "no row of column names"},
           {"t,strat_x\n1,2\n", "no column 'start_x'; the nearest is 'strat_x'"},
           {"t,t,start_x\n1,2,3\n", "2 columns are called 't'"},
           {"t,start_x\n1,2\n3,4 m\n", "line 3, column 'start_x': '4 m' is not a number"},
           {"t;start_x\n1;1,234\n", "line 2, column 'start_x': '1,234' could be"},
           {"t;start_x\n0,5;1.234\n", "'1.234' could be"},
           {"t,start_x\n0,5,1,5\n", "line 2: 4 cells"},
           {"t,start_x\n1,2\n3,\"4\n5,6\n", "line 3: a quote is never closed"},
           {std::string("\xFF\xFEt\0,\0", 6), "not UTF-8"},
       }) {
    EXPECT_THAT(refusal([&] { read(text); }), AllOf(HasSubstr("table.csv"), HasSubstr(cause)));
  }
}

TEST(Csv, WritesTextThatStaysText) {
  EXPECT_EQ(csv_cell("frame 1.png"), "frame 1.png");
  EXPECT_EQ(csv_cell("=1+1"), "\"'=1+1\"");
  const Scratch scratch;
  CsvReader reader(scratch.write("out.csv", "name,n\n" + csv_cell("a,\"b\"\nc") + ",1\n"));
  ASSERT_TRUE(reader.next_row());
  EXPECT_EQ(reader.text(0), "a,\"b\"\nc");
}

}  // namespace
}  // namespace eyas
