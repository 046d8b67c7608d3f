#include "shuffle/radix_sort.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "shuffle/key_bytes.h"
#include "shuffle/window_sort.h"

namespace tusk {
namespace {

using detail::Record;
using detail::SortEntry;

/// More buckets than this would not keep their current cache lines in L2.
constexpr int kMaxDigitBits = 11;

/// Numbers, unlike text, tend to fill every bucket.
constexpr int kNumberDigitBits = 8;

/// `next` gives about this many entries, whose records are then still in L1.
constexpr size_t kBatch = 128;

constexpr size_t kLookahead = 32;

/// How far into a record to prefetch.
constexpr size_t kMinReach = 31;
constexpr size_t kMaxReach = 128;

/// The highest bits in which some prefixes differ. They are taken from two windows, so that a
/// stretch in which all agree, like the top of a small integer, wastes none of the digit.
class Digit {
 public:
  Digit(uint64_t varying, int wanted_bits) {
    const int top = 64 - std::countl_zero(varying);
    const int high_bits = std::min(wanted_bits, std::countl_one(varying << (64 - top)));
    const uint64_t below = varying & ones(top - high_bits);
    const int next = 64 - std::countl_zero(below);
    const int low_bits = std::min(wanted_bits - high_bits, next);
    high_shift_ = top - high_bits - low_bits;
    high_mask_ = ones(high_bits) << low_bits;
    low_shift_ = next - low_bits;
    low_mask_ = ones(low_bits);
    decides_ = (below & ones(low_shift_)) == 0;
  }

  size_t of(const SortEntry& entry) const {
    return (entry.prefix >> high_shift_ & high_mask_) | (entry.prefix >> low_shift_ & low_mask_);
  }

  size_t buckets() const { return (high_mask_ | low_mask_) + 1; }

  /// Whether prefixes with the same digit are equal.
  bool decides() const { return decides_; }

 private:
  static uint64_t ones(int count) { return (uint64_t{1} << count) - 1; }

  int high_shift_;
  int low_shift_;
  uint64_t high_mask_;
  uint64_t low_mask_;
  bool decides_;
};

uint64_t varying_bits(std::span<const SortEntry> entries) {
  uint64_t varying = 0;
  for (const SortEntry& entry : entries) varying |= entry.prefix ^ entries[0].prefix;
  return varying;
}

}  // namespace

RadixSort::RadixSort(const char* records, size_t typical_size)
    : records_(records), reach_(std::clamp(typical_size, kMinReach, kMaxReach)) {}

void RadixSort::start(std::span<SortEntry> entries, SortEntry* scratch) {
  start(entries, scratch, State::kUnloaded);
}

void RadixSort::sort_by_prefix(std::span<SortEntry> entries, SortEntry* scratch) {
  start(entries, scratch, State::kDecisive);
  while (!pending_.empty()) step();
}

void RadixSort::start(std::span<SortEntry> entries, SortEntry* scratch, State state) {
  result_ = entries.data();
  scratch_ = scratch;
  given_ = 0;
  count_ = static_cast<uint32_t>(entries.size());
  pending_.assign(count_ > 0 ? 1 : 0, {0, count_, 0, false, state});
}

std::span<SortEntry> RadixSort::next() {
  const auto sorted = [&] { return pending_.empty() ? count_ : pending_.back().begin; };
  while (!pending_.empty() && sorted() - given_ < kBatch) step();
  const uint32_t begin = std::exchange(given_, sorted());
  return {result_ + begin, result_ + given_};
}

inline std::span<SortEntry> RadixSort::entries_of(const Run& run) const {
  return {(run.in_scratch ? scratch_ : result_) + run.begin, run.end - run.begin};
}

// Unless it is inlined first, g++ takes a function that only prefetches for one without effect.
[[gnu::always_inline]] inline void RadixSort::prefetch(const SortEntry& entry, size_t depth) const {
  __builtin_prefetch(records_ + entry.offset);
  __builtin_prefetch(records_ + entry.offset + std::max(depth + 10, reach_));
  __builtin_prefetch(records_ + entry.offset + reach_ / 2);
}

void RadixSort::step() {
  Run run = pending_.back();
  pending_.pop_back();
  const std::span<SortEntry> entries = entries_of(run);
  uint64_t varying = 0;
  if (run.state == State::kUnloaded) {
    varying = load_prefixes(run);
  } else if (run.state != State::kSorted && entries.size() > kWindow) {
    varying = varying_bits(entries);
  }

  if (run.state == State::kSorted) {
    if (run.in_scratch) std::ranges::copy(entries, result_ + run.begin);
  } else if (entries.size() <= kWindow) {
    sort_window(run);
  } else if (varying != 0) {
    distribute(run, varying);
  } else {
    pending_.push_back(run.past(entries[0].prefix));
  }
}

RadixSort::Run RadixSort::Run::past(uint64_t prefix) const {
  return {begin, end, static_cast<uint32_t>(depth + kPrefixBytes), in_scratch,
          state == State::kLoaded && goes_on(prefix) ? State::kUnloaded : State::kSorted};
}

void RadixSort::sort_window(const Run& run) {
  // Records lie anywhere, so those of the next window are fetched while this one is sorted.
  if (!pending_.empty() && pending_.back().end - pending_.back().begin <= kWindow) {
    for (const SortEntry& entry : entries_of(pending_.back())) prefetch(entry, run.depth);
  }
  if (run.state == State::kDecisive) {
    sort_window_by_prefix(entries_of(run), result_ + run.begin);
  } else {
    sort_window_by_key(records_, run.depth, entries_of(run), result_ + run.begin);
  }
}

inline std::string_view RadixSort::key_of(const SortEntry& entry) const {
  return Record::at(records_ + entry.offset).key();
}

size_t RadixSort::common_depth(const Run& run) const {
  const std::span<const SortEntry> entries = entries_of(run);
  for (const SortEntry& entry : entries.first(std::min(kLookahead, entries.size())))
    prefetch(entry, run.depth);
  // A pass that skips little is not worth finishing, and mostly the first few keys show that.
  const std::string_view first = key_of(entries.front());
  size_t common = common_prefix(first, key_of(entries.back()), run.depth, SIZE_MAX);
  for (size_t i = 1; i < entries.size() && common > run.depth + kPrefixBytes; ++i) {
    prefetch(entries[std::min(i + kLookahead, entries.size() - 1)], common);
    common = common_prefix(first, key_of(entries[i]), run.depth, common);
  }
  return common > run.depth + kPrefixBytes ? common : run.depth;
}

template <class PrefixOf>
uint64_t RadixSort::load_each(const Run& run, PrefixOf prefix_of) const {
  const std::span<SortEntry> entries = entries_of(run);
  const char* const records = records_;
  const size_t depth = run.depth;
  const uint64_t first = prefix_of(key_of(entries[0]));
  uint64_t varying = 0;
  const auto load = [&](SortEntry& entry) {
    const uint64_t prefix = prefix_of(Record::at(records + entry.offset).key());
    entry.prefix = prefix;
    varying |= prefix ^ first;
  };
  size_t i = 0;
  for (; i + kLookahead < entries.size(); ++i) {
    __builtin_prefetch(records + entries[i + kLookahead].offset);
    __builtin_prefetch(records + entries[i + kLookahead].offset + depth + 10);
    load(entries[i]);
  }
  for (SortEntry& entry : entries.subspan(i)) load(entry);
  return varying;
}

uint64_t RadixSort::load_prefixes(Run& run) const {
  run.depth = static_cast<uint32_t>(common_depth(run));
  const size_t depth = run.depth;
  // Numbers of eight bytes are common, and keys that all end there need no size.
  if (std::ranges::all_of(entries_of(run),
                          [=](auto& entry) { return entry.key_size == depth + 8; })) {
    run.state = State::kDecisive;
    return load_each(run, [=](std::string_view key) {
      return detail::swap_bytes(detail::load<uint64_t>(key.data() + depth));
    });
  }
  const uint64_t varying =
      load_each(run, [=](std::string_view key) { return prefix_at(key, depth); });
  const bool all_end = !goes_on(entries_of(run)[0].prefix | varying);
  run.state = all_end ? State::kDecisive : State::kLoaded;
  return varying;
}

void RadixSort::distribute(const Run& run, uint64_t varying) {
  const std::span<const SortEntry> entries = entries_of(run);
  const int most_bits = run.state == State::kDecisive ? kNumberDigitBits : kMaxDigitBits;
  const int wanted_bits = static_cast<int>(std::bit_width(entries.size())) - 2;
  const Digit digit(varying, std::min(most_bits, wanted_bits));
  const size_t buckets = digit.buckets();
  uint32_t ends[size_t{1} << kMaxDigitBits];
  std::fill_n(ends, buckets, 0);
  for (const SortEntry& entry : entries) ++ends[digit.of(entry)];
  for (uint32_t bucket = 0, total = run.begin; bucket < buckets; ++bucket)
    total += std::exchange(ends[bucket], total);
  SortEntry* const to = run.in_scratch ? result_ : scratch_;
  for (const SortEntry entry : entries) {
    SortEntry* const place = to + ends[digit.of(entry)]++;
    __builtin_prefetch(place + 4);
    *place = entry;
  }

  const auto part = [&](uint32_t begin, uint32_t end) {
    return Run{begin, end, run.depth, !run.in_scratch, run.state};
  };
  if (digit.decides() && run.state == State::kDecisive)
    return pending_.push_back(part(run.begin, run.end).past(0));
  // Neighbouring small buckets share a window.
  uint32_t window_end = run.end;
  for (size_t bucket = buckets; bucket-- > 0;) {
    const uint32_t begin = bucket > 0 ? ends[bucket - 1] : run.begin;
    if (window_end - begin <= kWindow) continue;
    const uint32_t end = ends[bucket];
    if (end < window_end) pending_.push_back(part(end, window_end));
    window_end = end;
    if (end - begin <= kWindow) continue;
    pending_.push_back(digit.decides() ? part(begin, end).past(to[begin].prefix)
                                       : part(begin, end));
    window_end = begin;
  }
  if (run.begin < window_end) pending_.push_back(part(run.begin, window_end));
}

}  // namespace tusk
