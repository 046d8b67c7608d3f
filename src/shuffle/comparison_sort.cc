#include "shuffle/comparison_sort.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace tusk {
namespace {

using detail::SortEntry;

/// Its passes compare many keys with one, so that no comparison waits for another.
struct Quicksort {
  detail::DecodedKeys& keys;
  SortEntry* scratch;
  uint64_t& heartbeats;

  /// The slot of a median of medians, from more keys the more there are.
  size_t pick_pivot(std::span<const SortEntry> entries) const {
    constexpr size_t kSampled = 24;
    const size_t step = entries.size() / 8;
    const auto sample = [&](size_t eighth) {
      return step < kSampled ? entries[eighth * step].prefix
                             : pick_pivot(entries.subspan(eighth * step, step));
    };
    const size_t slots[] = {sample(0), sample(4), sample(7)};
    const size_t first = keys.less(slots[0], slots[1]);
    const size_t is_extreme = first ^ size_t{keys.less(slots[0], slots[2])} ^ 1;
    return slots[is_extreme << (first ^ size_t{keys.less(slots[1], slots[2])})];
  }

  /// No key comes before that of `floor`. After so many `passes`, the pivots have been unlucky.
  void sort(std::span<SortEntry> entries, std::optional<size_t> floor, size_t passes) const {
    while (entries.size() > detail::DecodedKeys::kFew) {
      ++heartbeats;
      if (passes-- == 0) {
        std::ranges::stable_sort(entries, [&](const SortEntry& a, const SortEntry& b) {
          ++heartbeats;
          return keys.less(a.prefix, b.prefix);
        });
        return;
      }
      const size_t pivot = pick_pivot(entries);
      // A pivot that is the least key takes its equals with it, and those are then in order.
      const bool is_least = floor && !keys.less(*floor, pivot);
      const size_t front = keys.partition(entries, pivot, is_least, scratch);
      if (!is_least) sort(entries.first(front), floor, passes);
      entries = entries.subspan(front);
      floor = pivot;
    }
    keys.sort_few(entries);
  }
};

}  // namespace

void sort_by_comparison(const char* records, std::span<SortEntry> entries, SortEntry* scratch,
                        detail::DecodedKeys& keys, uint64_t& heartbeats) {
  keys.reset(entries.size());
  for (size_t slot = 0; slot < entries.size(); ++slot) {
    keys.decode(slot, detail::Record::at(records + entries[slot].offset));
    entries[slot].prefix = slot;
  }
  Quicksort{keys, scratch, heartbeats}.sort(entries, {}, 3 * std::bit_width(entries.size()));
  keys.reset(0);
}

}  // namespace tusk
