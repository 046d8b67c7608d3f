#include <istream>
#include <random>

#include "formats_fixture.h"

namespace tusk {
namespace {

using namespace std::string_literals;
using detail::RecordShape;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Formats : public FormatsFixture {
 protected:
  /// The records of each task, with a comma after each.
  std::vector<std::string> tasks() {
    const auto format = make_split_format(systems, conf, shape);
    std::vector<std::string> result;
    int task = -1;
    for (const Split& split : plan()) {
      if (std::exchange(task, split.task) != split.task) result.emplace_back();
      for (const auto& row : read_all(format->open(split))) result.back() += row[0] + ",";
    }
    return result;
  }

  std::vector<uint64_t> lengths() {
    std::vector<uint64_t> result;
    for (const Split& split : plan()) result.push_back(split.length);
    return result;
  }
};

TEST_F(Formats, AreFoundByEitherClassNameAndMustSuitTheMapper) {
  shape.kind = RecordShape::kPair;
  for (const auto* package : {"mapred", "mapreduce.lib.input"}) {
    conf.set(kInputFormatKey, "org.apache.hadoop."s + package + ".KeyValueTextInputFormat");
    expect_rows("a\tb", {{"a", "b"}});
  }
  Lines().configure(conf);
  EXPECT_THAT(error(""),
              HasSubstr("for a tusk::Mapper, but the job's mapper is a tusk::PairMapper"));
  conf.set(kInputFormatKey, "com.example.Format");
  EXPECT_THAT(error(""), AllOf(HasSubstr("com.example.Format"), HasSubstr("NLineInputFormat")));
}

TEST_F(Formats, SetsKeepTheirOrderAndShareTaskNumbersAndErrors) {
  std::vector<InputSet> sets = {{{dir.write("b", "x\n")}, 0}, {{dir.write("a", "long\n\n")}, 1}};
  NLines().configure(sets[1].conf);
  std::vector<std::pair<int, int>> found;
  for (const Split& split : plan_input(sets, systems).splits)
    found.emplace_back(split.source, split.task);
  EXPECT_THAT(found, ElementsAre(std::pair(0, 1), std::pair(1, 0), std::pair(1, 2)));
  sets = {{.paths = {dir / "x"}}, {.paths = {dir / "y"}}};
  EXPECT_THAT(error_of([&] { plan_input(sets, systems); }),
              AllOf(HasSubstr(dir / "x"), HasSubstr(dir / "y")));
}

TEST_F(Formats, KeyValueTextCutsAtTheFirstSeparator) {
  shape.kind = RecordShape::kPair;
  KeyValueText{.header_lines = 1}.configure(conf);
  expect_rows("h\na\tb\tc\nd\n\te\n\n", {{"a", "b\tc"}, {"d", ""}, {"", "e"}, {"", ""}});
  conf.set(kKeyValueSeparatorKey, "::");
  expect_rows("h\na::b", {{"a", ":b"}});
  conf.set(kKeyValueSeparatorKey, "§");
  EXPECT_THAT(error(""), HasSubstr("one byte"));
}

TEST_F(Formats, HeaderLinesAreSkippedInEachFile) {
  Lines{.header_lines = 1}.configure(conf);
  write("k,v\na,1\na,2\n", "g");
  expect_rows("k,v\na,1\na,2\n", {{"a,1"}, {"a,2"}, {"a,1"}, {"a,2"}});
  Lines{.header_lines = 3}.configure(conf);
  expect_rows("\xEF\xBB\xBF\n\r\nhead\ra\nb", {{"a"}, {"b"}});
  conf.set(kLineMaxLengthKey, 4);
  expect_rows("a long one\n2\n3\na\nskipped\nb", {{"a"}, {"b"}});
  expect_rows_compressed("1\n2\n3\na\n", {{"a"}});
}

TEST_F(Formats, LinesAndFixedLengthsAgreeWithAModelAtEverySplitSize) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): to be repeatable.
  for (int round = 0; round < 30; ++round) {
    const int n = 1 + round % 4;
    std::string text;
    Rows body;
    for (int i = 0; i < 6; ++i) {
      const std::string line(random() % 3, static_cast<char>('a' + i));
      text += line + (random() % 2 == 0 ? "\n" : "\r\n");
      if (i >= n) body.push_back({line});
    }
    Lines{.header_lines = n}.configure(conf);
    expect_rows(text, body);
    NLines{1 + round % 3}.configure(conf);
    conf.set(kHeaderLinesKey, n);
    EXPECT_EQ(read(), body);

    text.resize(text.size() / n * n);
    Rows pieces;
    for (size_t at = 0; at < text.size(); at += n) pieces.push_back({text.substr(at, n)});
    FixedLength{n}.configure(conf);
    expect_rows(text, pieces);
  }
}

TEST_F(Formats, NLinesGivesEachMapperItsLines) {
  NLines().configure(conf);
  conf.set(kDelimiterKey, ";");
  write("\na;b\n\nc");
  write("", "g");
  EXPECT_THAT(tasks(), ElementsAre(",", "a;b,", ",", "c,"));
  write("\xEF\xBB\xBF\na\n");
  EXPECT_THAT(tasks(), ElementsAre(",", "a,"));
  write("\xFF\xFEx\0\n\0y\0"s);
  EXPECT_THAT(tasks(), ElementsAre("x,", "y,"));
  NLines{2}.configure(conf);
  write("a\r\nb\r\nc\r\n");
  EXPECT_THAT(tasks(), ElementsAre("a,b,", "c,"));
  expect_rows_compressed("a\nb\n\n", {{"a"}, {"b"}, {""}});
  EXPECT_THAT(tasks(), ElementsAre("a,b,", ","));
  NLines{0}.configure(conf);
  EXPECT_THAT(error(""), HasSubstr("linespermap is 0"));
}

TEST_F(Formats, FixedLengthRefusesAPartialRecord) {
  FixedLength().configure(conf);
  EXPECT_THAT(error(""), HasSubstr("record.length is 0"));
  FixedLength{3}.configure(conf);
  EXPECT_THAT(error("abcd"),
              HasSubstr("Partial record(length = 1) found at the end of " + dir / "f"));
  for (uint64_t size = 1; size < 4; ++size) EXPECT_EQ(try_read(size, false), std::nullopt);
  FixedLength{300'000}.configure(conf);
  const std::string a(300'000, 'a');
  const std::string b(300'000, 'b');
  write(a + b);
  EXPECT_TRUE(read(100'001) == Rows({{a}, {b}}));
  FixedLength{3}.configure(conf);
  expect_rows_compressed("abcdef", {{"abc"}, {"def"}});
}

TEST_F(Formats, AWholeFileIsOneRecordUpToALimit) {
  WholeFiles().configure(conf);
  expect_rows("", {{""}});
  expect_rows("\xEF\xBB\xBFx\ny", {{"\xEF\xBB\xBFx\ny"}});
  conf.set(kRecordMaxKey, 100);
  const std::string text(101, 'a');
  EXPECT_THAT(error(text), HasSubstr("Raise tusk.input.record.max"));
  expect_rows_compressed("a\nb", {{"a\nb"}});
  paths = dir / "f.gz";
  EXPECT_THAT(error(compressed(*codec_for_path(paths), text), "f.gz"),
              HasSubstr("longer than 100 bytes"));
}

TEST_F(Formats, CombinedFilesShareATask) {
  Lines{.combine_up_to = 8}.configure(conf);
  write(std::string(21, 'x'));
  EXPECT_THAT(lengths(), ElementsAre(8, 6, 7));
  for (const std::string name : {"f", "g", "h"}) write("\n" + name + "12\n", name);
  Lines{.header_lines = 1, .combine_up_to = 8}.configure(conf);
  EXPECT_THAT(tasks(), ElementsAre("f12,g12,", "h12,"));
  conf = {};
  conf.set(kInputFormatKey, "org.apache.hadoop.mapred.lib.CombineTextInputFormat");
  EXPECT_THAT(tasks(), ElementsAre(",f12,,g12,,h12,"));
}

TEST_F(Formats, NumbersNeedNoFiles) {
  shape = {.kind = RecordShape::kRow, .fields = 1};
  conf.set(kInputFormatKey, "tusk.Numbers");
  conf.set("tusk.input.numbers", 1'000'000);
  EXPECT_THAT(error(""), HasSubstr("would not be read"));
  paths = "";
  EXPECT_EQ(plan().size(), 10);
  conf.set("tusk.input.numbers", 1000);
  conf.set("mapreduce.job.maps", 3);
  EXPECT_THAT(lengths(), ElementsAre(334, 333, 333));
  Rows expected;
  for (int i = 0; i < 1000; ++i) expected.push_back({std::string(6, 0) + char(i >> 8) + char(i)});
  EXPECT_EQ(read(), expected);
}

/// Numbers its records, which are integers, and hides all that it can of a failed read.
class Integers : public InputFormat {
 public:
  void setup(const Configuration& conf) override { mark_ = conf.get("mark", ""); }

  bool next(std::istream& in, std::string& record) override {
    int value = 0;
    if (!(in >> value)) {
      if (in.bad()) in.clear();
      return false;
    }
    if (value < 0) throw std::runtime_error("negative");
    record = std::to_string(++count_) + mark_ + std::to_string(value);
    return true;
  }

 private:
  std::string mark_;
  int count_ = 0;
};

TEST_F(Formats, AUsersFormatReadsEachFileAndCannotHideAFailure) {
  detail::register_input_format("Integers", []() -> InputFormat* { return new Integers; });
  conf.set(kInputFormatKey, "Integers");
  conf.set("mark", ":");
  write("9", "g");
  expect_rows("7 8\n", {{"1:7"}, {"2:8"}, {"1:9"}});
  write(std::string(256 * 1024 - 2, ' ') + "1234");
  EXPECT_EQ(read(), Rows({{"1:1234"}, {"1:9"}}));
  EXPECT_THAT(error("1 x 2"), HasSubstr("offset 2 of " + dir / "f: its stream failed"));
  EXPECT_THAT(error("-1 "), HasSubstr(dir / "f: negative"));
  expect_rows_compressed("5 6", {{"1:5"}, {"2:6"}});
  paths = dir / "f.gz";
  const std::string whole = compressed(*codec_for_path(paths), "1 2" + std::string(400'000, ' '));
  EXPECT_THAT(error(whole.substr(0, whole.size() - 4), "f.gz"), HasSubstr("Cannot read " + paths));
}

}  // namespace
}  // namespace tusk
