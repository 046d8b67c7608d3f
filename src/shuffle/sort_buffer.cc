#include "shuffle/sort_buffer.h"

#include <algorithm>
#include <optional>
#include <random>

#include "base/pages.h"
#include "shuffle/comparison_sort.h"
#include "shuffle/cut.h"
#include "shuffle/radix_sort.h"
#include "shuffle/sorted_combining.h"
#include "tusk/detail/key_tally.h"

namespace tusk {
namespace {

using detail::Record;
using detail::SortEntry;
using detail::Step;
using ValueOrder = Trial::ValueOrder;

}  // namespace

struct SortBuffer::Sorts {
  RadixSort radix;
  std::optional<ComparisonSort> by_comparison;
};

SortBuffer::SortBuffer(const detail::Program& program, detail::Task& task, SegmentWriter& writer,
                       size_t limit, bool keeps_pages, const Trial& trial)
    : RecordSink(limit),
      program_(program),
      task_(task),
      writer_(writer),
      keeps_pages_(keeps_pages),
      trial_(trial),
      scratch_(limit / 2) {}

void SortBuffer::start_at_split(uint32_t split, int source) {
  if (trial_.value_order != ValueOrder::kInput) {
    // Both rules permute the numbers below 2^24, and a trial has fewer splits than that.
    const uint32_t moved =
        trial_.value_order == ValueOrder::kReversed ? ~split : split * 0x9e3779b1;
    split = static_cast<uint32_t>(source) << 24 | (moved & 0xff'ffff);
  }
  order_ = uint64_t{split} << 32;
}

void SortBuffer::cut_at(std::string_view cuts) { cuts_.append(cuts); }

void SortBuffer::consume(const char* records, std::span<SortEntry> entries) {
  const std::span<const SortEntry> all = entries;
  const size_t record_bytes = all.back().offset + Record::at(records + all.back().offset).size();
  task_.status.interlude(Step::kEngine, [&] {
    if (trial_.value_order == ValueOrder::kReversed) std::ranges::reverse(entries);
    if (trial_.value_order == ValueOrder::kShuffled)
      std::ranges::shuffle(entries, std::mt19937_64(order_));
    auto* const scratch = reinterpret_cast<SortEntry*>(scratch_.reserve(entries.size_bytes()));
    Sorts sorts{RadixSort(records, record_bytes / entries.size()), std::nullopt};
    if (program_.order != nullptr)
      sorts.by_comparison.emplace(*program_.order, records, entries.size(),
                                  task_.status.heartbeats);
    if (task_.reducers > 1) sorts.radix.sort_by_prefix(entries, scratch);
    while (!entries.empty()) {
      const auto end = std::ranges::upper_bound(entries, entries[0].prefix, {}, &SortEntry::prefix);
      write_partition(records, {entries.begin(), end}, sorts);
      entries = {end, entries.end()};
    }
    if (program_.combine != nullptr && !program_.uses_table) task_.tally->end_round();
    writer_.flush();
    ++order_;
  });
  if (keeps_pages_) return;
  release_pages(records, record_bytes);
  release_pages(all.data(), all.size_bytes());
  release_pages(scratch_.data(), all.size_bytes());
}

void SortBuffer::write_partition(const char* records, std::span<SortEntry> entries, Sorts& sorts) {
  ++task_.status.heartbeats;
  const auto partition = static_cast<uint32_t>(entries[0].prefix);
  auto* const scratch = reinterpret_cast<SortEntry*>(scratch_.data());
  if (sorts.by_comparison) {
    sorts.by_comparison->sort(entries, scratch);
  } else {
    sorts.radix.start(entries, scratch);
    if (cuts_.empty()) return write_segment(partition, Gather(records, sorts.radix));
    while (!sorts.radix.next().empty()) {
    }
  }
  if (cuts_.empty()) return write_segment(partition, Gather(records, entries));
  write_ranges(records, entries);
}

void SortBuffer::write_ranges(const char* records, std::span<SortEntry> entries) {
  uint32_t partition = 0;
  for (size_t at = 0; !entries.empty() && at < cuts_.size(); ++partition) {
    const Record cut = Record::at(cuts_.data() + at);
    at += cut.size();
    const auto end = std::ranges::partition_point(entries, [&](const SortEntry& entry) {
      return is_before_cut(program_, program_.same_group, Record::at(records + entry.offset), cut);
    });
    if (end != entries.begin()) write_segment(partition, Gather(records, {entries.begin(), end}));
    entries = {end, entries.end()};
  }
  if (!entries.empty()) write_segment(partition, Gather(records, entries));
}

void SortBuffer::write_segment(uint32_t partition, Gather sorted) {
  write_sorted(program_, task_, trial_.combining, sorted, writer_);
  Segment segment = writer_.end_segment();
  segment.partition = partition;
  segment.order = order_;
  if (segment.record_bytes > 0) segments_.push_back(segment);
}

}  // namespace tusk
