#include "task/budget.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/machine.h"
#include "shuffle/merger.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr uint64_t kMiB = 1 << 20;

/// A worker's own pages, its buffers for reading input and writing segments, and its part of the
/// driver's. Once its large buffers come in huge pages, each may also take 2 MiB more than it
/// holds.
constexpr uint64_t kMinOverhead = 2 * kMiB;
constexpr uint64_t kMaxOverhead = 12 * kMiB;
constexpr uint64_t kMinShare = 4 * kMiB;

/// Three pipes, two scratch files and an output file for each worker, and some to spare.
constexpr uint64_t kDescriptorsPerWorker = 6;
constexpr uint64_t kSpareDescriptors = 32;

/// A sort buffer that stays in the cache is quickest, until there are so many of them that the
/// merge costs more than they save. Offsets into it have 32 bits.
constexpr uint64_t kCachedSortBytes = 32 * kMiB;
constexpr uint64_t kPreferredBuffers = 64;
constexpr uint64_t kMaxSortBytes = 1024 * kMiB;

/// Beyond this, a table misses the cache so often that sorting its repeats is as quick.
constexpr uint64_t kMaxTableBytes = 64 * kMiB;

constexpr uint64_t kMaxMergeBytes = 128 * kMiB;
constexpr uint64_t kMinBytesPerSegment = 32 * 1024;
constexpr uint64_t kMaxTextBytes = 64 * kMiB;
constexpr uint64_t kRangeBytes = 2 * kMiB;
constexpr uint64_t kBlockBytes = 8 * 1024;

uint64_t memory_setting(const Configuration& conf) {
  if (!conf.find("tusk.memory")) return std::max(available_memory() / 2, kMinShare);
  const uint64_t memory = conf.get_bytes("tusk.memory", 0);
  if (memory < kMinShare) {
    throw Error(fmt::format(
        "tusk.memory is {} bytes, and must be at least 4m: try -D tusk.memory=256m", memory));
  }
  return memory;
}

int worker_count(const Configuration& conf, uint64_t memory) {
  const int wanted = conf.find("tusk.workers") ? conf.get<int>("tusk.workers") : available_cores();
  if (wanted < 1) throw Error(fmt::format("tusk.workers is {}, and must be at least 1", wanted));
  const uint64_t descriptors =
      std::max(available_descriptors(), kSpareDescriptors) - kSpareDescriptors;
  const uint64_t possible = std::min(memory / kMinShare, descriptors / kDescriptorsPerWorker);
  return static_cast<int>(std::clamp<uint64_t>(possible, 1, wanted));
}

}  // namespace

size_t fan_in_for(const Budget& budget, std::span<const Segment> segments) {
  uint64_t largest = 1;
  for (const Segment& segment : segments) largest = std::max(largest, segment.largest_record);
  return std::clamp<uint64_t>(budget.merge_bytes / (budget.record_copies * largest), 2,
                              budget.fan_in);
}

Budget plan_budget(const Configuration& conf, const detail::Program& program,
                   uint64_t input_bytes) {
  const uint64_t memory = memory_setting(conf);
  const int workers = worker_count(conf, memory);
  const uint64_t share = std::min(memory, available_memory()) / workers;
  const uint64_t usable =
      std::max(share, kMinShare) - std::clamp(share * 3 / 8, kMinOverhead, kMaxOverhead);
  const uint64_t working = std::min(usable * 7 / 8, conf.get_bytes("tusk.shuffle.buffer", usable));

  Budget budget{};
  budget.workers = workers;
  if (program.uses_table) budget.table_bytes = std::clamp<uint64_t>(working / 3, 1, kMaxTableBytes);
  // A table that doubles needs half as much again for a moment, and as much for its keys.
  const uint64_t table_bytes = 2 * budget.table_bytes;
  const uint64_t best_sort_bytes =
      std::clamp(input_bytes / kPreferredBuffers, kCachedSortBytes, kMaxSortBytes);
  budget.sort_bytes = std::min(working - std::min(working, table_bytes), best_sort_bytes);

  budget.sort_keeps_pages = table_bytes + 2 * budget.sort_bytes <= working;
  const uint64_t map_bytes = table_bytes + (budget.sort_keeps_pages ? 2 : 1) * budget.sort_bytes;

  budget.merge_bytes = std::min(working / 2, kMaxMergeBytes);
  budget.text_bytes = std::min(working / 3, kMaxTextBytes);
  budget.fan_in = std::clamp<uint64_t>(
      conf.get<uint64_t>("tusk.shuffle.fanin", budget.merge_bytes / kMinBytesPerSegment), 2,
      Merger::kMaxSlices);
  // A buffer can double. A key that is decoded also lies whole in the index, and twice as an
  // object.
  budget.record_copies = program.key_bytes_in_value != nullptr ? 6 : 2;
  budget.range_bytes = std::max<uint64_t>(conf.get_bytes("tusk.shuffle.range", kRangeBytes), 1);
  budget.block_bytes = std::min(kBlockBytes, budget.range_bytes / 8 + 1);

  const uint64_t busy = std::max(map_bytes, budget.merge_bytes * 5 / 4 + budget.text_bytes);
  budget.resident_bytes = std::min(usable - busy, conf.get_bytes("tusk.shuffle.resident", usable));
  return budget;
}

}  // namespace tusk
