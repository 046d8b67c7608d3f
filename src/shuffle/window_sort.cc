#include "shuffle/window_sort.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "shuffle/key_bytes.h"

#ifdef __x86_64__
#define TUSK_VECTOR_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define TUSK_VECTOR_CLONES
#endif

namespace tusk {
namespace {

using detail::Record;
using detail::SortEntry;

/// For each place in sorted order, how many equal prefixes start there.
using RunSizes = std::array<uint8_t, kWindow>;

/// Signed, because AVX2 compares no others.
using Numbers = std::array<int64_t, kWindow>;

TUSK_VECTOR_CLONES void count_smaller(const Numbers& numbers, size_t count, Numbers& result) {
  Numbers smaller{};
  for (const int64_t other : std::span(numbers).first(count)) {
    for (size_t i = 0; i < kWindow; ++i) smaller[i] += other < numbers[i] ? 1 : 0;
  }
  result = smaller;
}

/// Takes `get(i)` for each i below `count`, then calls `put(place, entry)` for each.
template <class Get, class Put>
[[gnu::always_inline]] inline RunSizes rank(size_t count, Get get, Put put) {
  SortEntry entries[kWindow];
  alignas(64) static Numbers numbers;  // Those past `count` may be anything. A worker has one sort.
  for (size_t i = 0; i < count; ++i) {
    const SortEntry entry = get(i);
    entries[i] = entry;
    numbers[i] = static_cast<int64_t>(entry.prefix ^ uint64_t{1} << 63);
  }
  count_smaller(numbers, count, numbers);
  RunSizes runs{};
  for (size_t i = 0; i < count; ++i) put(numbers[i] + runs[numbers[i]]++, entries[i]);
  return runs;
}

/// The entries of a sorted window whose keys are not yet told apart. A round sorts them all at once
/// by their next prefix, with the number of their run in place of its four unused bits.
class Ties {
 public:
  Ties(const char* records, SortEntry* window, size_t count, const RunSizes& runs)
      : records_(records), window_(window) {
    keep_tied(count, runs, [](size_t place) { return place; });
  }

  /// The tied keys agree up to `depth`.
  void resolve(size_t depth) {
    while (count_ > 0) {
      const bool has_split = round(depth);
      depth = has_split ? depth + kPrefixBytes : skip_common_bytes(depth + kPrefixBytes);
    }
  }

 private:
  std::string_view key(size_t tie) const {
    return Record::at(records_ + window_[places_[tie]].offset).key();
  }

  template <class PlaceOf>
  [[gnu::always_inline]] void keep_tied(size_t count, const RunSizes& runs, PlaceOf place_of) {
    size_t kept = 0;
    for (size_t i = 0, run = 0; i < count; ++i) {
      const size_t place = place_of(i);
      const size_t is_open = goes_on(window_[place].prefix);
      run += is_open & size_t{runs[i] > 1};
      places_[kept] = static_cast<uint32_t>(place);
      runs_[kept] = static_cast<uint32_t>(run - 1);
      kept += is_open & size_t{runs[i] != 1};
    }
    count_ = kept;
  }

  /// False if it has told no keys apart.
  bool round(size_t depth) {
    const size_t count = count_;
    const size_t last_run = runs_[count - 1];
    const auto reload = [&](size_t tie) {
      SortEntry entry = window_[places_[tie]];
      const uint64_t prefix = prefix_at(key(tie), depth);
      entry.prefix = uint64_t{runs_[tie]} << 60 | prefix >> 4 | (prefix & 0xf);
      return entry;
    };
    const RunSizes runs =
        rank(count, reload, [&](size_t tie, SortEntry entry) { window_[places_[tie]] = entry; });
    keep_tied(count, runs, [&](size_t tie) { return places_[tie]; });
    return count_ != count || runs_[count - 1] != last_run;
  }

  size_t skip_common_bytes(size_t depth) const {
    size_t common = SIZE_MAX;
    for (size_t tie = 1; tie < count_; ++tie) {
      if (runs_[tie] == runs_[tie - 1])
        common = common_prefix(key(tie - 1), key(tie), depth, common);
    }
    return common;
  }

  const char* records_;
  SortEntry* window_;
  size_t count_ = 0;
  std::array<uint32_t, kWindow> places_;
  std::array<uint32_t, kWindow> runs_;
};

[[gnu::always_inline]] inline RunSizes rank_into(std::span<const SortEntry> entries,
                                                 SortEntry* to) {
  return rank(
      entries.size(), [&](size_t i) { return entries[i]; },
      [&](size_t place, SortEntry entry) { to[place] = entry; });
}

}  // namespace

void sort_window_by_prefix(std::span<const SortEntry> entries, SortEntry* to) {
  rank_into(entries, to);
}

void sort_window_by_key(const char* records, size_t depth, std::span<const SortEntry> entries,
                        SortEntry* to) {
  const RunSizes runs = rank_into(entries, to);
  if (std::ranges::max(runs) > 1)
    Ties(records, to, entries.size(), runs).resolve(depth + kPrefixBytes);
}

}  // namespace tusk
