#include "tusk/counters.h"

#include <gmock/gmock.h>

#include <string>

#include "base/counter_limits.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using Entries = std::vector<Counters::Entry>;
using testing::StartsWith;
using testing::ThrowsMessage;

std::string repeat(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST(Counters, OnlyAtCreatesACounter) {
  Counters counters;
  EXPECT_EQ(counters.get("g", "a"), 0);
  EXPECT_EQ(counters.at("g", "b"), 0);
  EXPECT_EQ(counters.get("g", "c"), 0);
  EXPECT_EQ(counters.entries(), (Entries{{"g", "b", 0}}));
}

TEST(Counters, ReferencesOutliveGrowth) {
  Counters counters;
  int64_t& first = counters.at("g", "first");
  for (int i = 0; i < 1000; ++i) counters.at(std::to_string(i % 7), std::to_string(i / 7)) = i;
  first = -5;
  EXPECT_EQ(counters.get("g", "first"), -5);
  for (int i = 0; i < 1000; ++i) {
    ASSERT_EQ(counters.get(std::to_string(i % 7), std::to_string(i / 7)), i);
  }
}

TEST(Counters, ACopyIsIndependentAndMergeAdds) {
  Counters counters;
  counters.at("z", "n") = int64_t{1} << 40;
  Counters copy = counters;
  copy.at("z", "n") += 1;
  copy.at("a", "n") = -1;
  counters.merge(copy);
  EXPECT_EQ(counters.entries(), (Entries{{"a", "n", -1}, {"z", "n", (int64_t{1} << 41) + 1}}));
}

TEST(Counters, BuiltInsHaveHadoopsNames) {
  Counters counters;
  counters.at("org.apache.hadoop.mapreduce.TaskCounter", "MAP_INPUT_RECORDS") = 3;
  counters.at(TaskCounter::kBytesRead) = 4;
  EXPECT_EQ(counters.get(TaskCounter::kMapInputRecords), 3);
  EXPECT_EQ(
      counters.get("org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter", "BYTES_READ"),
      4);
}

TEST(Counters, LongNamesAreCut) {
  Counters counters;
  counters.at(repeat("a", 128), repeat("n", 64)) = 1;
  counters.at(repeat("b", 129), repeat("n", 65)) = 2;
  counters.at("c", repeat("中", 65)) = 3;
  counters.at("d", repeat("😀", 33)) = 4;
  EXPECT_EQ(counters.entries(), (Entries{{repeat("a", 128), repeat("n", 64), 1},
                                         {repeat("b", 127), repeat("n", 63), 2},
                                         {"c", repeat("中", 63), 3},
                                         {"d", repeat("😀", 31), 4}}));
  EXPECT_EQ(counters.get(repeat("b", 200), repeat("n", 200)), 2);
}

TEST(Counters, TheLimitSparesTaskCounters) {
  Counters counters;
  counters.at(TaskCounter::kMapInputRecords) = 1;
  for (int i = 0; i < 120; ++i) counters.at("g", std::to_string(i)) = 1;
  EXPECT_NO_THROW(check_counter_limits(counters, 120));
  counters.at("g", "one more") = 1;
  EXPECT_THAT([&] { check_counter_limits(counters, 120); },
              ThrowsMessage<Error>(StartsWith("Too many counters: 121 max=120")));
}

TEST(Counters, GroupsAreLimited) {
  Counters counters;
  for (int i = 0; i < 50; ++i) counters.at(std::to_string(i), "n") = 1;
  EXPECT_NO_THROW(check_counter_limits(counters, 120));
  counters.at("one more", "n") = 1;
  EXPECT_THAT([&] { check_counter_limits(counters, 120); },
              ThrowsMessage<Error>(StartsWith("Too many counter groups: 51 max=50")));
}

}  // namespace
}  // namespace tusk
