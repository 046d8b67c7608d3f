#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "shuffle/segment.h"
#include "tusk/configuration.h"
#include "tusk/detail/program.h"

namespace tusk {

/// How `tusk.memory` is divided. Every size is per worker. Mapping and reducing take turns, so
/// they use the same part; what neither needs holds map output.
struct Budget {
  int workers;

  size_t sort_bytes;
  bool sort_keeps_pages;  ///< There is room for it to; see SortBuffer.
  size_t table_bytes;     ///< Of the combine table's slots, if there is one.
  size_t resident_bytes;

  size_t merge_bytes;
  size_t fan_in;         ///< How many segments one merge reads at most.
  size_t record_copies;  ///< Room that a merge needs for each segment, in its largest records.
  size_t text_bytes;
  size_t range_bytes;  ///< Of the map output that one worker reduces in one go.
  size_t block_bytes;  ///< Between the entries of a segment's index.
};

/// How many of these segments one merge can read, since it holds a whole record of each.
size_t fan_in_for(const Budget& budget, std::span<const Segment> segments);

/// Reads `tusk.memory`, `tusk.workers` and the `tusk.shuffle.*` settings. There are fewer workers
/// than asked for if memory or file descriptors would not go round.
Budget plan_budget(const Configuration& conf, const detail::Program& program, uint64_t input_bytes);

}  // namespace tusk
