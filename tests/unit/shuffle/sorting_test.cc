// Sorting, merging and grouping records, against a std::multimap.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "shuffle/comparison_sort.h"
#include "shuffle/gather.h"
#include "shuffle/group_marker.h"
#include "shuffle/radix_sort.h"
#include "shuffle/range_planner.h"
#include "shuffle/segment_writer.h"
#include "shuffle/table_sizer.h"
#include "support/error_of.h"

namespace tusk {
namespace {

using detail::Buffer;
using detail::Ends;
using detail::Record;
using detail::SortEntry;
using Pair = std::pair<std::string, std::string>;
using Pairs = std::vector<Pair>;

/// Keys share prefixes that end around each width the code treats apart, and often differ only in
/// trailing zeros. Values are all different, so that a lost order shows.
Pairs random_pairs(std::mt19937& random, size_t most) {
  constexpr size_t kPrefixSizes[] = {0, 0, 4, 11, 26, 253, 300, 498};
  const size_t prefixes[] = {kPrefixSizes[random() % 8], kPrefixSizes[random() % 8]};
  const char filler = "\0p\xff"[random() % 3];
  const bool any_byte = random() % 3 == 0;
  Pairs pairs(random() % (most + 1));
  for (size_t i = 0; i < pairs.size(); ++i) {
    auto& [key, value] = pairs[i];
    key.assign(prefixes[random() % 2], filler);
    for (size_t left = random() % 6; left > 0; --left) {
      key += any_byte ? static_cast<char>(random()) : "\0\0\1\xff"[random() % 4];
    }
    value = std::to_string(i) + std::string(random() % 20 == 0 ? 253 : 0, 'v');
  }
  return pairs;
}

Pairs sorted(const Pairs& pairs, bool descending = false) {
  const auto before = [=](const std::string& a, const std::string& b) {
    return descending ? b < a : a < b;
  };
  std::multimap<std::string, std::string, decltype(before)> map(before);
  for (const Pair& pair : pairs) map.insert(pair);
  return {map.begin(), map.end()};
}

struct Descending {
  using K = std::string;
  static void read_key(const Record& record, K& key) { key = record.key(); }
  static bool less(const K& a, const K& b) { return a > b; }
};

/// No order at all, but the same answer each time.
struct Arbitrary : Descending {
  static bool less(const K& a, const K& b) {
    return (std::hash<K>()(a) / 5 ^ std::hash<K>()(b)) % 3 == 0;
  }
};

detail::Program program_of(bool descending) {
  detail::Program program{};
  if (!descending) return program;
  program.order = &detail::kKeyOrder<Descending>;
  program.key_bytes_in_value = [](const Record&) { return size_t{0}; };
  return program;
}

/// Holds pairs as records, and hands them out in batches.
struct Encoded : detail::RecordSource {
  explicit Encoded(std::span<const Pair> pairs, size_t batch = 1) : batch_size(batch) {
    for (const Pair& pair : pairs) {
      entries.push_back(
          {0, static_cast<uint32_t>(bytes.size()), static_cast<uint32_t>(pair.first.size())});
      detail::append_record(
          bytes, [&](Buffer& out) { out.append(pair.first); },
          [&](Buffer& out) { out.append(pair.second); });
    }
  }

  std::span<Record> next() override {
    records.clear();
    while (records.size() < batch_size && taken < entries.size()) {
      records.push_back(Record::at(bytes.data() + entries[taken++].offset));
    }
    return records;
  }

  Buffer bytes;
  std::vector<SortEntry> entries;
  std::vector<Record> records;
  size_t batch_size;
  size_t taken = 0;
};

Pairs drain(detail::RecordSource& source, Pairs pairs = {}) {
  for (auto batch = source.next(); !batch.empty(); batch = source.next()) {
    for (const Record& record : batch) pairs.emplace_back(record.key(), record.value());
  }
  return pairs;
}

struct MemoryStore : InputFile, OutputFile {
  size_t read(uint64_t offset, char* buffer, size_t size) override {
    return bytes.copy(buffer, size, offset);
  }
  bool writes_anywhere() const override { return false; }
  void write(uint64_t /*offset*/, std::string_view added) override { bytes += added; }
  void close() override {}

  std::string bytes;
};

/// Pairs cut into consecutive sorted segments, some of them empty.
struct Spilled {
  Spilled(std::mt19937& random, std::span<const Pair> pairs, bool descending = false) {
    auto store = std::make_unique<MemoryStore>();
    const detail::Program program = program_of(descending);
    SegmentWriter writer(program, *store, 1 + random() % 600);
    for (size_t left = 1 + random() % 9; left > 0; --left) {
      const auto run = pairs.first(left == 1 ? pairs.size() : random() % (pairs.size() / 2 + 1));
      pairs = pairs.subspan(run.size());
      writer.append(Encoded(sorted({run.begin(), run.end()}, descending), run.size()).next());
      segments.push_back(writer.end_segment());
    }
    writer.flush();
    stores.push_back(std::move(store));
    for (const Segment& segment : segments) slices.push_back(records_of(segment, stores));
  }

  Stores stores;
  std::vector<Segment> segments;
  std::vector<Slice> slices;
};

TEST(Records, TakeALongHeaderFrom255Bytes) {
  for (const size_t key : {0, 254, 255, 70'000}) {
    for (const size_t value : {0, 254, 255, 70'000}) {
      const Pairs pairs(2, {std::string(key, 'k'), std::string(value, 'v')});
      Encoded encoded(pairs);
      EXPECT_EQ(encoded.entries[1].offset, key + value + (key < 255 && value < 255 ? 2 : 9));
      EXPECT_TRUE(drain(encoded) == pairs);
    }
  }
}

Pairs radix_sorted(const Pairs& pairs) {
  Encoded encoded(pairs);
  std::vector<SortEntry> scratch(pairs.size());
  RadixSort sort(encoded.bytes.data(), 0);
  sort.start(encoded.entries, scratch.data());
  Gather gather(encoded.bytes.data(), sort);
  return drain(gather);
}

RC_GTEST_PROP(RadixSort, IsAStableSortOfKeys, (unsigned seed)) {
  std::mt19937 random(seed);
  const Pairs pairs = random_pairs(random, seed % 8 == 0 ? 3000 : 200);
  RC_ASSERT(radix_sorted(pairs) == sorted(pairs));
}

RC_GTEST_PROP(RadixSort, IsAStableSortOfKeysOfOneSize, (unsigned seed)) {
  std::mt19937 random(seed);
  Pairs pairs = random_pairs(random, 600);
  const size_t size = std::array{4, 7, 8, 9, 15, 16}[random() % 6];
  for (auto& [key, value] : pairs) {
    key.insert(0, size, 'p');
    key.erase(0, key.size() - size);
  }
  RC_ASSERT(radix_sorted(pairs) == sorted(pairs));
}

template <class Keys>
Pairs sorted_by(const Pairs& pairs) {
  Encoded encoded(pairs);
  std::vector<SortEntry> scratch(pairs.size());
  uint64_t heartbeats = 0;
  ComparisonSort(detail::kKeyOrder<Keys>, encoded.bytes.data(), pairs.size(), heartbeats)
      .sort(encoded.entries, scratch.data());
  return drain(encoded);
}

RC_GTEST_PROP(ComparisonSort, IsStable, (unsigned seed)) {
  std::mt19937 random(seed);
  const Pairs pairs = random_pairs(random, seed % 8 == 0 ? 3000 : 200);
  RC_ASSERT(sorted_by<Descending>(pairs) == sorted(pairs, true));
}

RC_GTEST_PROP(ComparisonSort, LosesNothingToAnInconsistentOrder, (unsigned seed)) {
  std::mt19937 random(seed);
  const Pairs pairs = random_pairs(random, 200);
  RC_ASSERT(std::ranges::is_permutation(sorted_by<Arbitrary>(pairs), pairs));
}

RC_GTEST_PROP(RadixSort, IsAStableSortOfPrefixesWhicheverBitsVary, (unsigned seed)) {
  std::mt19937_64 random(seed);
  uint64_t varying = ~uint64_t{0};
  for (size_t left = random() % 5; left > 0; --left) varying &= random();
  std::vector<SortEntry> entries(random() % 3000);
  std::vector<std::pair<uint64_t, uint32_t>> expected;
  for (uint32_t i = 0; i < entries.size(); ++i) {
    entries[i] = {(random() >> (seed % 2 * random() % 64) & varying) ^ seed, i, 0};
    expected.emplace_back(entries[i].prefix, i);
  }
  std::sort(expected.begin(), expected.end());
  std::vector<SortEntry> scratch(entries.size());
  RadixSort(nullptr, 0).sort_by_prefix(entries, scratch.data());
  for (size_t i = 0; i < entries.size(); ++i) RC_ASSERT(entries[i].offset == expected[i].second);
}

RC_GTEST_PROP(Merger, IsStableByBytesOrByComparison, (unsigned seed, bool descending)) {
  std::mt19937 random(seed);
  Merger merger(program_of(descending).order, random() % 2 == 0 ? 0 : 1 << 20);
  for (const size_t most : {seed % 8 == 0 ? 6000 : 800, 20}) {
    const Pairs pairs = random_pairs(random, most);
    const Spilled spilled(random, pairs, descending);
    merger.open(spilled.slices);
    RC_ASSERT(drain(merger) == sorted(pairs, descending));
  }
}

TEST(Merger, RefusesASliceThatEndsInsideARecord) {
  MemoryStore store;
  store.bytes = Encoded(Pairs{{"key", "value"}}).bytes.view();
  for (uint64_t end = 1; end < store.bytes.size(); ++end) {
    const Slice slices[] = {{&store, 0, end}};
    EXPECT_EQ(error_of([&] { Merger(nullptr, 0).open(slices); }),
              "map output is damaged: it ends inside a record");
  }
}

/// Merges each range by itself, and checks that none starts with what the last one ended with.
template <class Same>
Pairs merge_by_ranges(const detail::Program& program, const Spilled& spilled, size_t range_bytes,
                      Same same) {
  RangePlanner planner(program, spilled.segments, spilled.stores, range_bytes, 0);
  Merger merger(program.order, 0);
  Pairs merged;
  while (planner.next()) {
    const size_t before = merged.size();
    merger.open(planner.find_slices(), planner.shared_bytes());
    merged = drain(merger, std::move(merged));
    if (before > 0 && merged.size() > before)
      RC_ASSERT(!same(merged[before - 1].first, merged[before].first));
  }
  return merged;
}

RC_GTEST_PROP(RangePlanner, GivesEachKeyToOneRange, (unsigned seed, bool descending)) {
  std::mt19937 random(seed);
  const Pairs pairs = random_pairs(random, 600);
  const Spilled spilled(random, pairs, descending);
  RC_ASSERT(merge_by_ranges(program_of(descending), spilled, 1 + random() % 2000,
                            std::equal_to()) == sorted(pairs, descending));
}

RC_GTEST_PROP(RangePlanner, GivesEachGroupToOneRange, (unsigned seed)) {
  std::mt19937 random(seed);
  Pairs pairs(random() % 1000);
  for (Pair& pair : pairs) pair.first = std::to_string(random() % 3000 + 1000);
  const Spilled spilled(random, pairs);
  detail::Program program{};
  program.same_group = [](const Record& a, const Record& b) {
    return a.key().substr(0, 2) == b.key().substr(0, 2);
  };
  const auto same = [](const std::string& a, const std::string& b) {
    return a.substr(0, 2) == b.substr(0, 2);
  };
  RC_ASSERT(merge_by_ranges(program, spilled, 1 + random() % 500, same) == sorted(pairs));
}

RC_GTEST_PROP(RangePlanner, CutsDistinctKeysEvenly, (unsigned seed)) {
  std::mt19937 random(seed);
  Pairs pairs(500);
  for (Pair& pair : pairs) pair = {std::to_string(random()), std::string(88, 'v')};
  const Spilled spilled(random, pairs);
  const detail::Program program{};
  RangePlanner planner(program, spilled.segments, spilled.stores, 5000, 0);
  int ranges = 0;
  while (planner.next()) ++ranges;
  RC_ASSERT(ranges >= 9 && ranges <= 10);
}

RC_GTEST_PROP(GroupMarker, MarksTheEndsOfKeysAndGroups, (unsigned seed, bool descending)) {
  std::mt19937 random(seed);
  const Pairs pairs = sorted(random_pairs(random, 200), descending);
  Encoded source(pairs, 1 + random() % 5);
  const detail::Program program = program_of(descending);
  GroupMarker marker(source, program,
                     [](const Record& a, const Record& b) { return a.key_size == b.key_size; });
  size_t seen = 0;
  uint64_t groups = 0;
  for (auto batch = marker.next(); !batch.empty(); batch = marker.next()) {
    for (const Record& record : batch) {
      const auto& [key, value] = pairs.at(seen++);
      Ends expected = Ends::kGroup;
      if (seen < pairs.size() && pairs[seen].first.size() == key.size()) {
        expected = pairs[seen].first == key ? Ends::kNothing : Ends::kKey;
      }
      groups += expected == Ends::kGroup ? 1 : 0;
      RC_ASSERT(std::string(record.value()) == value);
      RC_ASSERT(record.ends == expected);
    }
  }
  RC_ASSERT(seen == pairs.size());
  RC_ASSERT(marker.records() == pairs.size());
  RC_ASSERT(marker.groups() == groups);
}

TEST(TableSizer, ShrinksWhileKeysAreNewAndGrowsWhenTheyComeBack) {
  const auto sample = [](unsigned seed) {
    std::mt19937_64 random(seed);
    std::vector<uint64_t> hashes(1000);
    for (uint64_t& hash : hashes) hash = random() >> (64 - detail::TableSizer::kSampleBits);
    return hashes;
  };
  detail::TableSizer sizer(64 << 20);
  std::vector<size_t> megabytes;
  for (const unsigned seed : {1, 2, 3, 4, 5, 1, 2, 3, 4}) {
    sizer.review(sample(seed));
    megabytes.push_back(sizer.target() >> 20);
  }
  EXPECT_EQ(megabytes, (std::vector<size_t>{64, 32, 16, 8, 8, 16, 32, 64, 64}));
}

}  // namespace
}  // namespace tusk
