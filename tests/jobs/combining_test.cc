// Folds and combiners, in the combine table and on sorted records.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "jobs/model.h"

namespace tusk::test {
namespace {

auto numbers() { return pairs_job<std::string, int64_t>(); }

TEST(Fold, SumsAsTheModelDoes) {
  for (int reducers = 1; reducers <= 4; ++reducers) {
    const Rows rows = random_rows(reducers, 1500, size_t{3} << (2 * reducers));
    expect_output(numbers().reduce<Sum>().reducers(reducers), as_files(rows),
                  model(rows, reducers, summed));
  }
}

/// Adds, and behaves in other ways as `test.combiner` says.
struct Add : Reducer<std::string, int64_t> {
  using Combine = void;  // The engine's own names must not be looked up in a stage.
  using Reduce = void;
  std::string mode;

  void setup(Context& context) override { mode = context.conf().get("test.combiner", ""); }

  void reduce(const std::string& key, Values values, Context& context) override {
    int64_t sum = 0;
    for (const int64_t value : values) {
      if (mode == "keep all") context.write(key, value);
      if (mode != "drop negatives" || value > 0) sum += value;
    }
    if (mode == "keep all" || (mode == "drop negatives" && sum == 0)) return;
    context.write(mode == "change key" ? key + "!" : key, sum);
  }

  void cleanup(Context& context) override {
    if (mode == "write late") context.write("late", 1);
  }
};

auto classic(std::string_view mode = "") {
  return numbers().combine<Add>().set("test.combiner", mode);
}

TEST(Table, OverflowsAndIsBypassedWithoutLosingRecords) {
  // Keys that hardly repeat, then enough that do to outlast the bypass.
  Rows rows = random_rows(1, 4000, 100'000);
  for (size_t i = 0; i < rows.size(); ++i) rows[i].key += std::to_string(i);
  for (int64_t i = 0; i < 24'000; ++i) rows.push_back({std::to_string(i % 7), i});
  const Files parts = model(rows, 2, summed);
  for (const AnyJob& job : {AnyJob(numbers().reduce<Sum>()), AnyJob(classic())}) {
    const auto combined_with = [&](const std::string& buffer) {
      const Outcome outcome =
          run(job, as_files(rows), {"tusk.workers=1", "mapreduce.job.reduces=2", buffer});
      EXPECT_TRUE(outcome.parts == parts) << buffer;
      return outcome.counters.get(TaskCounter::kCombineOutputRecords);
    };
    EXPECT_LE(combined_with("tusk.shuffle.buffer=8m"), 4007);
    const int64_t cramped = combined_with("tusk.shuffle.buffer=400k");
    EXPECT_GT(cramped, 8000);
    EXPECT_LT(cramped, 24'000);
  }
}

TEST(Fold, TakesIntegerKeys) {
  Rows rows;
  std::map<int, int64_t> sums;
  for (const Row& row : random_rows(2, 2000, 1)) {
    const int key = static_cast<int>(row.value % 100 * 256);
    rows.push_back({std::to_string(key), row.value});
    sums[key] += row.value;
  }
  Files parts(3);
  for (const auto& [key, sum] : sums) {
    parts[(key & 0x7fff'ffff) % 3] += std::to_string(key) + '\t' + std::to_string(sum) + '\n';
  }
  expect_output(pairs_job<int, int>().reduce<Sum>().reducers(3), as_files(rows), parts);
}

TEST(Sum, FailsOnlyIfTheTotalOverflows) {
  const auto job = pairs_job<int, int>().reduce<Sum>();
  expect_output(job, {"7|2147483647\n7|2147483647\n", "7|-2147483647\n"}, {"7\t2147483647\n"});
  expect_failure(job, {"7|2147483647\n", "7|1\n"}, {"\"7\"", "overflows"});
  expect_failure(job, {"7|-2147483648\n7|-1\n"}, {"overflows"});
  expect_output(numbers().reduce<Sum>(), {"a|2147483647\n", "a|2147483647\n"}, {"a\t4294967294\n"});
  expect_failure(numbers().reduce<Sum>(), {"a|9223372036854775807\na|1\n"}, {"overflows"});
}

TEST(Sum, KeepsEverySizeOfNumber) {
  std::string input;
  std::string expected;
  for (int bits = 0; bits < 63; ++bits) {
    const int64_t power = int64_t{1} << bits;
    int key = 4 * bits;
    for (const int64_t value : {power - 1, power, -power, -power - 1}) {
      input += std::to_string(key) + '|' + std::to_string(value) + '\n';
      expected += std::to_string(key++) + '\t' + std::to_string(value) + '\n';
    }
  }
  expect_output(pairs_job<int, int64_t>().reduce<Sum>(), {input}, {expected});
}

struct Place {
  std::string city;
  int16_t year;
};

struct Totals {
  uint8_t count;
  double amount;
};

TEST(Sum, AddsFieldByFieldAndFloatsInAnyOrder) {
  const auto job = pairs_job<Place, Totals>().reduce<Sum>();
  const std::string a = "Oslo 1|1 1e16\nOslo 1|1 1\nSaint-Petersburg -1|1 0.1\n";
  const std::string b = "Oslo 1|1 1\nSaint-Petersburg -1|2 0.2\nOslo 1|1 -1e16\nOslo -2|0 -0.0\n";
  const Files parts = {
      "Oslo\t-2\t0\t-0.0\nOslo\t1\t4\t2.0\nSaint-Petersburg\t-1\t3\t0.30000000000000004\n"};
  expect_output(job, {a, b}, parts);
  expect_output(job, {b, a}, parts);
  expect_failure(job, {"Oslo 1|200 1\n", "Oslo 1|56 1\n"}, {"Oslo", "overflows"});
}

TEST(Sum, OfFloatsIsRoundedOnce) {
  expect_output(pairs_job<bool, float>().reduce<Sum>(),
                {"true|16777216\ntrue|1\nfalse|Infinity\n", "true|1\nfalse|-Infinity\n"},
                {"false\tNaN\ntrue\t1.6777218E7\n"});
}

TEST(Fold, MinAndMaxOfNumbersAndStrings) {
  const Rows rows = random_rows(3, 1500, 100);
  expect_output(numbers().reduce<Min>().reducers(2), as_files(rows),
                model(rows, 2, [](const Numbers& all) { return each({std::ranges::min(all)}); }));
  expect_output(
      pairs_job<std::string, std::string>().reduce<Max>().reducers(2), as_files(rows),
      model(rows, 2, [](const Numbers& all) { return std::vector{std::ranges::max(each(all))}; }));
}

struct Xor {
  int64_t operator()(int64_t a, int64_t b) const { return a ^ b; }
};

TEST(Fold, OfTheUsersOwnCompletesWithoutAReducer) {
  const Rows rows = random_rows(4, 1500, 100);
  expect_output(numbers().combine<Xor>(), as_files(rows), model(rows, 1, [](const Numbers& all) {
                  int64_t bits = 0;
                  for (const int64_t value : all) bits ^= value;
                  return each({bits});
                }));
}

TEST(Fold, AsCombinerGivesTheReducerOneValue) {
  const Rows rows = random_rows(5, 1500, 100);
  expect_output(numbers().combine<Sum>().reduce<List<std::string, int64_t>>(), as_files(rows),
                model(rows, 1, summed));
}

TEST(Combiner, SumsAsTheModelDoes) {
  const Rows rows = random_rows(6, 1500, 200);
  expect_output(classic().reducers(3), as_files(rows), model(rows, 3, summed));
}

TEST(Combiner, MayWriteManyValuesToAFoldThatReduces) {
  const Rows rows = random_rows(7, 1500, 200);
  expect_output(classic("keep all").reduce<Sum>().reducers(3), as_files(rows),
                model(rows, 3, summed));
}

TEST(Combiner, MayWriteNothing) {
  const Rows rows = random_rows(8, 1500, 900);
  Rows positive = rows;
  std::erase_if(positive, [](const Row& row) { return row.value <= 0; });
  expect_output(classic("drop negatives").reduce<Sum>(), as_files(rows),
                model(positive, 1, summed));
}

TEST(Combiner, MustKeepItsKey) {
  expect_failure(classic("change key"), {"a|1\n"}, {"\"a\"", "\"a!\""});
  expect_failure(classic("write late"), {"a|1\n"}, {"\"late\"", "cleanup"});
}

struct Join : Reducer<std::string, std::string> {
  void reduce(const std::string& key, Values values, Context& context) override {
    std::string text;
    for (const std::string& value : values) text += ',' + value;
    context.write(key == "wrong" ? "other" : key, text.substr(1));
  }
};

TEST(SortedCombiner, KeepsTheOrderOfValuesAndItsKey) {
  const auto job = pairs_job<std::string, std::string>().combine<Join>().reduce<Join>();
  const Rows rows = random_rows(9, 2000, 20);
  expect_output(job.reducers(2), as_files(rows), model(rows, 2, listed));
  expect_failure(job, {"wrong|1\n"}, {"\"wrong\"", "\"other\""});
}

/// Names of one length are one key.
struct Name {
  std::string text;
  size_t order() const { return text.size(); }
};

struct Money {
  int cents;
  Money operator+(Money other) const { return {cents + other.cents}; }
};

TEST(SortedCombiner, FoldsDeclaredKeysUnderTheLastOfThem) {
  expect_output(pairs_job<Name, Money>().reduce<Sum>().reducers(2),
                {"bob|1\nal|2\nann|4\n", "cy|8\neve|16\nx|32\n"}, {"cy\t10\n", "x\t32\neve\t21\n"});
}

}  // namespace
}  // namespace tusk::test
