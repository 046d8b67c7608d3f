#include "shuffle/comparison_sort.h"

#include <algorithm>
#include <bit>

#include "shuffle/radix_sort.h"

namespace tusk {
namespace {

using detail::Record;
using detail::SortEntry;

/// For so many records, one key is held decoded.
constexpr size_t kRecordsPerSlot = 32;
constexpr size_t kMinSlots = 64;

constexpr size_t kMaxBuckets = 128;
constexpr size_t kSamplesPerBucket = 4;
constexpr size_t kMaxBlock = 4096;

/// A bucket that is still too large after this many has been unlucky in its samples.
constexpr int kLevels = 4;

constexpr size_t kNoSlot = SIZE_MAX;

}  // namespace

ComparisonSort::ComparisonSort(const detail::KeyOrder& order, const char* records, size_t total,
                               uint64_t& heartbeats)
    : order_(order),
      records_(records),
      heartbeats_(heartbeats),
      slots_(std::max(total / kRecordsPerSlot, kMinSlots)),
      keys_(order.make_keys()) {}

void ComparisonSort::sort(Entries entries, SortEntry* scratch) {
  scratch_ = scratch;
  sort_in_buckets(entries, kLevels);
}

void ComparisonSort::sort_in_buckets(Entries entries, int levels) {
  if (entries.size() <= slots_) {
    keys_->reset(entries.size());
    decode(entries, 0);
    return quicksort(entries);
  }
  if (levels == 0) return sort_without_slots(entries);

  const size_t block_size = std::min(slots_ / 2, kMaxBlock);
  keys_->reset(2 * block_size);
  const std::vector<Splitter> splitters = pick_splitters(entries);
  std::vector<SortEntry> block;
  for (size_t begin = 0; begin < entries.size(); begin += block_size) {
    const Entries originals = entries.subspan(begin, std::min(block_size, entries.size() - begin));
    block.assign(originals.begin(), originals.end());
    decode(block, block_size);
    for (size_t i = 0; i < block.size(); ++i) block[i].offset = static_cast<uint32_t>(i);
    deal(block, splitters, 0, originals);
  }
  RadixSort(records_, 0).sort_by_prefix(entries, scratch_);
  while (!entries.empty()) {
    const auto end = std::ranges::upper_bound(entries, entries[0].prefix, {}, &SortEntry::prefix);
    if (entries[0].prefix % 2 == 0) sort_in_buckets({entries.begin(), end}, levels - 1);
    entries = {end, entries.end()};
  }
}

/// Unlike std::sort, this stays in bounds if the comparison is inconsistent.
void ComparisonSort::sort_without_slots(Entries entries) const {
  std::ranges::stable_sort(entries, [&](const SortEntry& a, const SortEntry& b) {
    ++heartbeats_;
    return order_.less(Record::at(records_ + a.offset), Record::at(records_ + b.offset));
  });
}

void ComparisonSort::decode(Entries entries, size_t first_slot) {
  constexpr size_t kLookahead = 16;
  ++heartbeats_;
  for (size_t i = 0; i < entries.size(); ++i) {
    const SortEntry& ahead = entries[std::min(i + kLookahead, entries.size() - 1)];
    __builtin_prefetch(records_ + ahead.offset);
    __builtin_prefetch(records_ + ahead.offset + ahead.key_size + 16);
    keys_->decode(first_slot + i, Record::at(records_ + entries[i].offset));
    entries[i].prefix = first_slot + i;
  }
}

std::vector<ComparisonSort::Splitter> ComparisonSort::pick_splitters(Entries entries) {
  std::vector<SortEntry> sample(std::min(slots_ / 2, kMaxBuckets * kSamplesPerBucket));
  for (size_t i = 0; i < sample.size(); ++i)
    sample[i] = entries[i * entries.size() / sample.size()];
  decode(sample, 0);
  quicksort(sample);
  std::vector<Splitter> splitters;
  for (size_t i = kSamplesPerBucket; i < sample.size(); i += kSamplesPerBucket) {
    if (splitters.empty() || keys_->less(splitters.back().slot, sample[i].prefix)) {
      splitters.push_back({sample[i].prefix, false});
    } else {
      splitters.back().is_frequent = true;
    }
  }
  return splitters;
}

/// Gives the original at each entry's offset its bucket as its prefix, from `bucket` on. The odd
/// buckets are those of frequent keys.
void ComparisonSort::deal(Entries decoded, std::span<const Splitter> splitters, size_t bucket,
                          Entries originals) {
  if (splitters.empty() || decoded.empty()) {
    for (const SortEntry& entry : decoded) originals[entry.offset].prefix = bucket;
    return;
  }
  const size_t middle = splitters.size() / 2;
  const auto [slot, is_frequent] = splitters[middle];
  const Entries rest = decoded.subspan(keys_->partition(decoded, slot, false, scratch_));
  const size_t equal = is_frequent ? keys_->partition(rest, slot, true, scratch_) : 0;
  deal(decoded.first(decoded.size() - rest.size()), splitters.first(middle), bucket, originals);
  deal(rest.first(equal), {}, bucket + 2 * middle + 1, originals);
  deal(rest.subspan(equal), splitters.subspan(middle + 1), bucket + 2 * middle + 2, originals);
}

/// The slot of a median of medians, from more keys the more there are.
size_t ComparisonSort::pick_pivot(Entries decoded) const {
  constexpr size_t kSampled = 12;
  const size_t step = decoded.size() / 8;
  const auto sample = [&](size_t eighth) {
    return step < kSampled ? decoded[eighth * step].prefix
                           : pick_pivot(decoded.subspan(eighth * step, step));
  };
  const size_t slots[] = {sample(0), sample(4), sample(7)};
  const size_t first = keys_->less(slots[0], slots[1]);
  const size_t is_extreme = first ^ size_t{keys_->less(slots[0], slots[2])} ^ 1;
  return slots[is_extreme << (first ^ size_t{keys_->less(slots[1], slots[2])})];
}

void ComparisonSort::quicksort(Entries decoded) {
  quicksort(decoded, kNoSlot, 3 * static_cast<size_t>(std::bit_width(decoded.size())));
}

/// No key comes before that of `floor`. After so many `passes`, the pivots have been unlucky.
void ComparisonSort::quicksort(Entries decoded, size_t floor, size_t passes) {
  while (decoded.size() > detail::DecodedKeys::kFew) {
    ++heartbeats_;
    if (passes-- == 0) return sort_without_slots(decoded);
    const size_t pivot = pick_pivot(decoded);
    // A pivot that is the least key takes its equals with it, and those are then in order.
    const bool is_least = floor != kNoSlot && !keys_->less(floor, pivot);
    const size_t front = keys_->partition(decoded, pivot, is_least, scratch_);
    if (!is_least) quicksort(decoded.first(front), floor, passes);
    decoded = decoded.subspan(front);
    floor = pivot;
  }
  keys_->sort_few(decoded);
}

}  // namespace tusk
