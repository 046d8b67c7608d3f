#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tusk/detail/record.h"

namespace tusk {

/// A stable sort of entries by the key bytes of their records, seven at a time from the first. It
/// sorts only as far as it is asked to, so that records are used while they are in the cache.
class RadixSort {
 public:
  /// Entries' offsets count from `records`. Their `typical_size` says how much to prefetch.
  RadixSort(const char* records, size_t typical_size);

  /// Starts to sort `entries` in place. `scratch` has room for as many.
  void start(std::span<detail::SortEntry> entries, detail::SortEntry* scratch);

  /// The next entries that have reached their final place. Empty after the last.
  std::span<detail::SortEntry> next();

  /// Sorts all of `entries` by the prefixes that they have.
  void sort_by_prefix(std::span<detail::SortEntry> entries, detail::SortEntry* scratch);

 private:
  /// What the prefixes of a run hold.
  enum class State : uint8_t {
    kUnloaded,  ///< Nothing of use.
    kLoaded,    ///< The keys' prefixes at the run's depth.
    kDecisive,  ///< All that there is left to compare.
    kSorted,    ///< It does not matter: the run is in order.
  };

  /// Entries that belong between two places, and whose keys agree up to `depth`. Each pass moves
  /// them from the result to the same places in the scratch, or back.
  struct Run {
    uint32_t begin;
    uint32_t end;
    uint32_t depth;
    bool in_scratch;
    State state;

    /// What is left to do if all its entries have this prefix.
    Run past(uint64_t prefix) const;
  };

  void start(std::span<detail::SortEntry> entries, detail::SortEntry* scratch, State state);
  std::span<detail::SortEntry> entries_of(const Run& run) const;
  void prefetch(const detail::SortEntry& entry, size_t depth) const;
  void step();
  void sort_window(const Run& run);
  std::string_view key_of(const detail::SortEntry& entry) const;
  /// The run's depth, or a greater one up to which its keys are found to agree.
  size_t common_depth(const Run& run) const;
  template <class PrefixOf>
  uint64_t load_each(const Run& run, PrefixOf prefix_of) const;
  /// Updates the run's depth and state, and returns the bits in which its prefixes differ.
  uint64_t load_prefixes(Run& run) const;
  void distribute(const Run& run, uint64_t varying);

  const char* records_;
  size_t reach_;
  detail::SortEntry* result_ = nullptr;
  detail::SortEntry* scratch_ = nullptr;
  uint32_t count_ = 0;
  uint32_t given_ = 0;
  std::vector<Run> pending_;  ///< A stack, with the first in order on top.
};

}  // namespace tusk
