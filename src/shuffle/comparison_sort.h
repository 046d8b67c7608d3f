#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tusk/detail/key_order.h"

namespace tusk {

/// A stable sort of entries by a hand-written order. It ends, and loses no entry, even if that
/// order contradicts itself.
///
/// Decoded keys can be far larger than their bytes, and miss the cache, so only some are held at a
/// time. More entries than that are first dealt into buckets, between keys from a sample.
class ComparisonSort {
 public:
  /// Entries' offsets count from `records`, of which there are `total`. `heartbeats` goes up as
  /// the sort gets on.
  ComparisonSort(const detail::KeyOrder& order, const char* records, size_t total,
                 uint64_t& heartbeats);

  /// `scratch` has room for all of `entries`.
  void sort(std::span<detail::SortEntry> entries, detail::SortEntry* scratch);

 private:
  using Entries = std::span<detail::SortEntry>;

  struct Splitter {
    size_t slot;
    bool is_frequent;  ///< Its equals get a bucket of their own, which needs no sorting.
  };

  void sort_in_buckets(Entries entries, int levels);
  void sort_without_slots(Entries entries) const;
  void decode(Entries entries, size_t first_slot);
  std::vector<Splitter> pick_splitters(Entries entries);
  void deal(Entries decoded, std::span<const Splitter> splitters, size_t bucket, Entries originals);
  size_t pick_pivot(Entries decoded) const;
  void quicksort(Entries decoded, size_t floor, size_t passes);
  void quicksort(Entries decoded);

  const detail::KeyOrder& order_;
  const char* records_;
  uint64_t& heartbeats_;
  const size_t slots_;
  const std::unique_ptr<detail::DecodedKeys> keys_;
  detail::SortEntry* scratch_ = nullptr;
};

}  // namespace tusk
