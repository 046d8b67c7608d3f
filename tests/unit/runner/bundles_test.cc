#include "runner/phases/bundles.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "format/input_keys.h"

namespace tusk {
namespace {

struct Planning {
  explicit Planning(bool stateless) {
    program.stateless_map = stateless;
    program.input_shape = [](size_t) { return detail::RecordShape(); };
    job.budget.workers = 64;
  }

  detail::Program program{};
  Configuration conf;
  FileSystems file_systems{conf};
  TaskLedger ledger{1, 1};
  JobContext job{program, conf, file_systems, &ledger, "job", 1, {}, "", ""};
};

RC_GTEST_PROP(MapPlan, CoversEachByteOnceAndInOrder, (unsigned seed, bool stateless)) {
  std::mt19937 random(seed);
  std::vector<Split> splits;
  for (int task = 0, count = static_cast<int>(random() % 30); task < count; ++task)
    splits.push_back({"/in", random() % 99, random() >> (6 + random() % 26), task / 2});
  const Planning planning(stateless);
  const MapPlan plan = plan_maps(planning.job, splits);

  size_t index = 0;
  uint64_t done = 0;
  for (const Bundle bundle : plan.bundles) {
    if (!stateless) RC_ASSERT(index % 2 == 0U);
    for (const Split& piece : bundle) {
      const Split& split = splits.at(index);
      RC_ASSERT(piece.task == split.task && piece.start == split.start + done);
      RC_ASSERT(piece.bytes_before == done);
      done += piece.length;
      RC_ASSERT(piece.bytes_after == split.length - done);
      if (piece.bytes_after > 0) continue;
      ++index;
      done = 0;
    }
  }
  RC_ASSERT(index == splits.size());
}

TEST(MapPlan, CutsASplitOnlyWhereNothingCouldTell) {
  const auto bundles = [](const Planning& planning, const char* path = "/in") {
    const Split splits[] = {{path, 0, 32 << 20}};
    return plan_maps(planning.job, splits).bundles.size();
  };
  EXPECT_EQ(bundles(Planning(true)), 64U);
  EXPECT_EQ(bundles(Planning(false)), 1U);
  EXPECT_EQ(bundles(Planning(true), "/in.gz"), 1U);

  Planning map_only(true);
  map_only.job.reducers = 0;
  EXPECT_EQ(bundles(map_only), 1U);

  for (const auto& [key, value] : {std::pair<std::string_view, const char*>{kSplitMinSizeKey, "1g"},
                                   {kSplitMaxSizeKey, "1g"},
                                   {kInputFormatKey, "NLineInputFormat"},
                                   {"tusk.skip.records", "1"}}) {
    Planning planning(true);
    planning.conf.set(key, value);
    EXPECT_EQ(bundles(planning), 1U) << key;
  }
}

}  // namespace
}  // namespace tusk
