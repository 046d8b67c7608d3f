// What stages and drivers can rely on.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "jobs/model.h"
#include "support/scoped_env.h"
#include "support/temp_dir.h"

namespace tusk::test {
namespace {

struct Trace : Mapper<std::string, int64_t> {
  using Map = void;  // The engine's own names must not be looked up in a stage.
  int64_t lines = 0;

  void setup(Context& context) override {
    context.write(context.file().substr(context.file().rfind('/')), lines);
  }
  void map(std::string_view line, Context& context) override {
    context.write(line, context.offset());
    context.counter("Test", "Lines") += 1;
    ++lines;
  }
  void cleanup(Context& context) override { context.write("end", lines); }
};

TEST(Mapper, IsNewForEachSplitAndWritesUnsortedWithoutReducers) {
  const auto job = Job("trace").map<Trace>().reduce<Sum>();
  const Files input = {"z\r\ny\nz\n", "x\n"};
  EXPECT_EQ(run(job.map_only(), input, {"tusk.workers=1"}).parts,
            (Files{"/000\t0\nz\t0\ny\t3\nz\t5\nend\t3\n", "/001\t0\nx\t0\nend\t1\n"}));
  const Outcome outcome = run(job, input, {"tusk.workers=2"});
  EXPECT_EQ(outcome.parts, Files{"/000\t0\n/001\t0\nend\t4\nx\t0\ny\t3\nz\t5\n"});
  EXPECT_EQ(outcome.counters.get("Test", "Lines"), 4);
}

struct Strtok : Mapper<std::string, int64_t> {
  void map(std::string_view line, Context& context) override {
    static std::string scratch;
    scratch = line;
    for (char* word = std::strtok(scratch.data(), " "); word; word = std::strtok(nullptr, " ")) {
      context.write(word, 1);
    }
  }
};

struct Closing : Mapper<int> {
  void map(std::string_view /*line*/, Context& /*context*/) override {}
  void cleanup(Context& context) override { context.write(1); }
};

struct Resetting : Strtok {
  static inline int lines = 0;
  Resetting() { lines = 0; }
};

static_assert(detail::StatelessMapper<Strtok> && !detail::StatelessMapper<Resetting>);
static_assert(!detail::StatelessMapper<Trace> && !detail::StatelessMapper<Closing>);

auto count_words() { return Job("count").map<Strtok>().reduce<Sum>(); }

TEST(Mapper, MayUseStaticState) {
  std::string text;
  for (int i = 0; i < 2000; ++i) text += i % 2 == 0 ? "a bb a\n" : "ccc a\n";
  expect_output(count_words(), {text}, {"a\t3000\nbb\t1000\nccc\t1000\n"});
}

struct ParallelList : List<std::string, int64_t> {
  static constexpr bool parallel = true;

  void setup(Context& context) override {
    context.counter("Test", "Reducers") += 1;
    if (context.conf().get("test.named", false)) context.write_to("other", 1);
  }
  void reduce(const std::string& key, Values values, Context& context) override {
    if (!context.conf().get("test.silent", false)) List::reduce(key, values, context);
  }
};

TEST(Reducer, MayDeclareThatWorkersCanShareItsPartition) {
  const auto job = pairs_job<std::string, int64_t>().reduce<ParallelList>();
  const Rows rows = random_rows(7, 3000, 400);
  expect_output(job, as_files(rows), model(rows, 1, listed));
  const Outcome shared = run(job, as_files(rows), {"tusk.workers=2", "tusk.shuffle.range=1k"});
  EXPECT_GT(shared.counters.get("Test", "Reducers"), 2);
  expect_output(job.set("test.silent", true).lazy_output(), as_files(rows), {});
  expect_failure(job.set("test.named", true), as_files(rows), {"`parallel` cannot call write_to"});
}

/// Uses its values as `test.reducer` says.
struct Scripted : Reducer<std::string, int64_t> {
  std::string mode;

  void setup(Context& context) override {
    mode = context.conf().get("test.reducer");
    if (mode == "hooks")
      context.write("setup", context.conf().get<int>("mapreduce.task.partition"));
  }

  void reduce(const std::string& key, Values values, Context& context) override {
    static int64_t rows = 0;
    if (mode == "number") context.write(key, ++rows);
    if (mode == "first") context.write(key, *values.begin());
    if (mode == "max_element") context.write(key, *std::max_element(values.begin(), values.end()));
    if (mode == "shares") {
      const int64_t total = std::accumulate(values.begin(), values.end(), int64_t{0});
      for (const int64_t value : values) context.write(key, 100 * value / total);
    }
    ++groups;
  }

  void cleanup(Context& context) override {
    if (mode == "hooks") context.write("cleanup", groups);
  }

  int groups = 0;
};

auto scripted(std::string_view mode) {
  return pairs_job<std::string, int64_t>().reduce<Scripted>().set("test.reducer", mode);
}

TEST(Reducer, RunsItsHooksOnceForEachPartitionEvenAnEmptyOne) {
  expect_output(scripted("hooks").reducers(2), {"a|1\nc|1\n", "a|1\n"},
                {"setup\t0\ncleanup\t2\n", "setup\t1\ncleanup\t0\n"});
}

TEST(Reducer, NumbersItsRowsInKeyOrder) {
  const Rows rows = random_rows(1, 1000, 500);
  int64_t number = 0;
  expect_output(scripted("number"), as_files(rows),
                model(rows, 1, [&](const Numbers&) { return each({++number}); }));
}

TEST(Reducer, MayLeaveValuesUnread) {
  const Rows rows = random_rows(2, 3000, 4);
  expect_output(scripted("first"), as_files(rows),
                model(rows, 1, [](const Numbers& all) { return each({all[0]}); }));
}

TEST(Reducer, FailsIfItGoesBack) {
  expect_failure(scripted("shares"), {"a|1\na|3\n"}, {"already passed", "\"a\""});
  expect_failure(scripted("max_element"), {"a|3\na|1\n"}, {"already passed"});
}

TEST(Reducer, KeepsCopiesOfItsValues) {
  expect_output(pairs_job<std::string, std::string>().reduce<List<std::string, std::string>>(),
                {"k|a\nk|b\n", "k|c\n"}, {"k\ta,b,c\n"});
}

TEST(Counters, CountRecordsAtEachStep) {
  using enum TaskCounter;
  const Counters counters =
      run(count_words(), {"a bb a\n\n", "bb c\n"}, {"tusk.workers=1"}).counters;
  EXPECT_EQ(counters.get(kMapInputRecords), 3);
  EXPECT_EQ(counters.get(kMapOutputRecords), 5);
  EXPECT_EQ(counters.get(kMapOutputBytes), 7 + 5 * (1 + 8));
  EXPECT_EQ(counters.get(kCombineInputRecords), 5);
  EXPECT_EQ(counters.get(kCombineOutputRecords), 3);
  EXPECT_EQ(counters.get(kReduceInputRecords), 3);
  EXPECT_EQ(counters.get(kReduceInputGroups), 3);
  EXPECT_EQ(counters.get(kReduceOutputRecords), 3);
  EXPECT_EQ(counters.get(kBytesRead), 13);
  EXPECT_EQ(counters.get(kBytesWritten), 13);
}

TEST(Counters, ShowThatSpillsAndMergePassesCanBeForced) {
  const auto spilled = [](const Settings& settings) {
    return run(scripted("first"), as_files(random_rows(3, 500, 50)), settings)
        .counters.get(TaskCounter::kSpilledRecords);
  };
  EXPECT_EQ(spilled({}), 500);
  EXPECT_GE(spilled({"tusk.shuffle.buffer=4k", "tusk.shuffle.fanin=2"}), 1500);
}

TEST(Driver, LetsTheCommandLineBeatTheJob) {
  EXPECT_EQ(run(scripted("number").reducers(5), {"a|7\n"},
                {"test.reducer=first", "mapred.reduce.tasks=1"})
                .parts,
            Files{"a\t7\n"});
}

TEST(Driver, ChainsJobsThatBeatItsOwnSettings) {
  const ScopedEnv no_site_files("HADOOP_CONF_DIR", std::nullopt);
  const TempDir dir;
  Driver driver({});
  driver.conf().set("mapreduce.output.textoutputformat.separator", "|");
  driver.conf().set("test.reducer", "first");
  const JobResult counted =
      driver.run(count_words().reducers(2).input(dir.write("in", "b a b b\n")).output(dir / "1"));
  const JobResult numbered = driver.run(scripted("number").input(dir / "1").output(dir / "2"));
  EXPECT_EQ(dir.read("1/part-r-00001"), "b|3\n");
  EXPECT_EQ(dir.read("2/part-r-00000"), "a|1\nb|2\n");
  EXPECT_NE(counted.id, numbered.id);
  EXPECT_EQ(numbered.counters.get(TaskCounter::kMapInputRecords), 2);
}

}  // namespace
}  // namespace tusk::test
