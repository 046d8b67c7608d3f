// How keys are sorted, grouped and partitioned.
#include <gtest/gtest.h>

#include <map>

#include "jobs/model.h"

namespace tusk::test {
namespace {

auto numbers() { return pairs_job<std::string, int64_t>(); }

TEST(Sorting, KeepsTheInputOrderOfValues) {
  for (int reducers = 1; reducers <= 3; ++reducers) {
    const Rows rows = random_rows(reducers, 1500, size_t{1} << (3 * reducers));
    expect_output(numbers().reducers(reducers), as_files(rows), model(rows, reducers, each));
    expect_output(numbers().reduce<List<std::string, int64_t>>().reducers(reducers), as_files(rows),
                  model(rows, reducers, listed));
  }
}

TEST(Sorting, IsByBytes) {
  expect_output(numbers(), {"a|1\nA|2\na|3\né|4\n10|5\n9|6\n"},
                {"10\t5\n9\t6\nA\t2\na\t1\na\t3\né\t4\n"});
}

TEST(Sorting, TakesRecordsLargerThanItsBuffers) {
  const Rows rows = {
      {std::string(200'000, 'b'), 1}, {"c", 2}, {std::string(200'000, 'b'), 3}, {"a", 4}};
  expect_output(numbers(), as_files(rows), model(rows, 1, each));
}

TEST(Sorting, OfNothingGivesEmptyParts) { expect_output(numbers().reducers(2), {""}, {"", ""}); }

TEST(Sorting, DescendingKeepsTheInputOrderOfValues) {
  const Rows rows = random_rows(4, 600, 50);
  std::map<std::string, std::string, std::greater<>> lines;
  for (const Row& row : rows) lines[row.key] += row.key + '\t' + std::to_string(row.value) + '\n';
  std::string text;
  for (const auto& entry : lines) text += entry.second;
  expect_output(numbers().sort_descending(), as_files(rows), {text});
  expect_output(numbers().sort_descending().reducers(2), {"a|1\nb|2\nc|3\n"},
                {"c\t3\na\t1\n", "b\t2\n"});
}

struct Shorter {
  bool operator()(const std::string& a, const std::string& b) const { return a.size() < b.size(); }
};

TEST(Sorting, ByAPredicateMakesItsEqualKeysOne) {
  const auto job = numbers().sort_by<Shorter>().reduce<Sum>();
  expect_output(job, {"aaa|1\nz|2\n", "bbb|4\ny|8\n"}, {"y\t10\nbbb\t5\n"});
  expect_failure(job.reducers(2), {"a|1\n"}, {"hash()", "Partitioner"});
}

struct Person {
  std::string name;
  int age;
  int salary;
  auto order() const { return std::tuple(descending(salary), age); }
};

/// Writes a line for each call, with the name that the key shows at each value.
struct Names : Reducer<Person, Nothing, std::string> {
  void reduce(const Person& person, Values values, Context& context) override {
    std::string names;
    for ([[maybe_unused]] const Nothing value : values) names += person.name;
    context.write(names);
  }
};

TEST(DeclaredOrder, GroupsKeysThatDifferElsewhere) {
  const Files input = {"z 30 100\nb 20 100\nc 50 -5\n", "a 30 100\nd 60 900\n"};
  expect_output(keys_job<Person>(), input,
                {"d\t60\t900\nb\t20\t100\nz\t30\t100\na\t30\t100\nc\t50\t-5\n"});
  expect_output(keys_job<Person>().reduce<Names>(), input, {"d\nb\nza\nc\n"});
  // The hash is 31 * salary + age.
  expect_output(keys_job<Person>().reduce<Names>().reducers(3), input, {"d\nb\n", "za\n", "c\n"});
}

struct Version {
  int number;
  char label;
  bool operator<(const Version& other) const { return number > other.number; }
  int hash() const { return number; }
};

TEST(HandWrittenOrder, ByOperatorLessWithAHash) {
  expect_output(keys_job<Version>().reducers(2), {"1 z\n2 y\n3 x\n", "1 a\n4 b\n"},
                {"4\tb\n2\ty\n", "3\tx\n1\tz\n1\ta\n"});
}

struct Salary {
  int amount;
  /// Subtracts, and wraps as Java would.
  int compare(const Salary& other) const {
    return static_cast<int>(static_cast<unsigned>(amount) - static_cast<unsigned>(other.amount));
  }
};

TEST(HandWrittenOrder, ByCompareIsCheckedAndNeedsAHash) {
  expect_output(keys_job<Salary>(), {"5\n-3\n", "0\n5\n"}, {"-3\n0\n5\n5\n"});
  expect_failure(keys_job<Salary>(), {"2000000000\n0\n-2000000000\n"},
                 {"inconsistent", "2000000000"});
  expect_failure(keys_job<Salary>().reducers(2), {"1\n"}, {"hash()"});
}

using Reading = std::pair<std::string, int>;

/// Its order has a part that is one of its fields, one that only sometimes is, and a string.
struct Entry {
  int a, b;
  std::string name;
  int c, d, e;

  auto order() const { return std::tuple(descending(e / 2), b, std::string_view(name), a); }
};

TEST(DeclaredOrder, KeepsEveryFieldWhetherOrNotItIsPartOfTheOrder) {
  expect_output(keys_job<Entry>(),
                {"1 -2 x 3 -2 6\n0 0 y 0 0 0\n", "7 7 z 7 -1 -2\n-2 -2 x 9 3 7\n"},
                {"-2\t-2\tx\t9\t3\t7\n1\t-2\tx\t3\t-2\t6\n0\t0\ty\t0\t0\t0\n7\t7\tz\t7\t-1\t-2\n"});
}

TEST(Grouping, ByTheFirstFieldIsASecondarySort) {
  const auto job = pairs_job<Reading, int>().group_by_first().reducers(3);
  const Files input = {"A 10|10\nA 1|1\nB 2|2\n", "A 3|3\nA -5|-5\nA 1|7\n"};
  expect_output(job.reduce<List<Reading, int>>(), input, {"A\t-5\t-5,1,7,3,10\n", "B\t2\t2\n", ""});
  expect_output(job.combine<Sum>().reduce<List<Reading, int>>(), input,
                {"A\t-5\t-5,8,3,10\n", "B\t2\t2\n", ""});
  expect_output(job.reduce<Sum>(), input, {"A\t10\t16\n", "B\t2\t2\n", ""});
}

TEST(Grouping, KeepsLargeGroupsWholeHoweverWorkIsDivided) {
  // Some names start others, and one holds the bytes that end a name.
  const std::vector<std::string> names = {"", "A", std::string("A\0\0", 3), "AA", "B"};
  std::string input;
  for (int i = 0; i < 1500; ++i) input += names[i % 5] + ' ' + std::to_string(i / 5) + "|1\n";
  std::string expected;
  for (const std::string& name : names) expected += name + "\t299\t300\n";
  expect_output(pairs_job<Reading, int>().group_by_first().reduce<Sum>(), {input}, {expected});
}

struct Near {
  bool operator()(int a, int b) const { return std::abs(a - b) < 3; }
};

TEST(Grouping, ByAPredicateFollowsAChainOfNeighbours) {
  std::string input;
  for (int i = 0; i < 2000; ++i) input += std::to_string(i < 1500 ? 2 * i : 2 * i + 9) + "|1\n";
  expect_output(pairs_job<int, int>().group_by<Near>().reduce<Sum>(), {input},
                {"2998\t1500\n4007\t500\n"});
}

struct SameInitial {
  bool operator()(const std::string& a, const std::string& b) const { return a[0] == b[0]; }
};

/// Sends a key to the part that its first character names.
struct ByInitial : Partitioner<std::string> {
  using Partition = void;  // The engine's own names must not be looked up in a stage.
  char first = 0;

  void setup(const Configuration& conf) override { first = conf.get("test.first", "a")[0]; }
  int partition(const std::string& key, int /*reducers*/) override {
    if (key == "?") throw Error("not listed");
    return key[0] - first;
  }
};

TEST(Grouping, ByAPredicateWithAPartitioner) {
  const auto job =
      numbers().group_by<SameInitial>().partition<ByInitial>().reduce<List<std::string, int64_t>>();
  expect_output(job.reducers(2).set("test.first", 'x'), {"yb|1\nxz|2\n", "ya|3\nxa|4\n"},
                {"xa\t4,2\n", "ya\t3,1\n"});
}

TEST(Partitioning, ByKeyIsCheckedUnlessThereIsOneReducer) {
  const auto job = numbers().partition<ByInitial>().reduce<Sum>();
  expect_output(job.reducers(3), {"c|1\na|2\n", "c|4\n"}, {"a\t2\n", "", "c\t5\n"});
  expect_failure(job.reducers(3), {"_|1\n"}, {"Illegal partition for \"_\" (-2)", "3 reducers"});
  expect_failure(job.reducers(3), {"d|1\n"}, {"Illegal partition for \"d\" (3)"});
  expect_failure(job.reducers(3), {"?|1\n"}, {"\"?\"", "not listed", "3 reducers"});
  expect_output(job, {"?|1\n"}, {"?\t1\n"});
}

struct ByParity : Partitioner<std::string, int64_t> {
  int partition(const std::string& /*key*/, const int64_t& value, int /*reducers*/) override {
    return static_cast<int>(value % 2);
  }
};

TEST(Partitioning, ByValueComesBeforeCombining) {
  expect_output(numbers().partition<ByParity>().reduce<Sum>().reducers(2),
                {"a|1\na|3\na|2\n", "a|10\nb|5\n"}, {"a\t12\n", "a\t4\nb\t5\n"});
}

}  // namespace
}  // namespace tusk::test
