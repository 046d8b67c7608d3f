#pragma once

#include <span>

#include "shuffle/heavy_keys.h"
#include "shuffle/segment.h"
#include "shuffle/segment_writer.h"
#include "task/job_context.h"
#include "task/part_file.h"
#include "task/relay.h"

namespace tusk {

/// One partition's map output. The segments are in input order, and at most Budget::fan_in.
struct ReduceInput {
  int partition;
  std::span<const Segment> segments;
  const Stores& stores;
};

struct ReduceResult {
  Counters counters;
  KeySummary heavy_keys;  ///< Empty if the job combines: then the maps know the true counts.
};

/// Whether several workers can reduce one partition, each taking ranges of its keys.
bool can_share_partition(const JobContext& job);

/// Reduces a partition into its files. `relay` is null unless other workers `help_reduce`.
ReduceResult run_reduce(const JobContext& job, detail::TaskStatus& status, const ReduceInput& input,
                        const Relay* relay);

/// Merges ranges of a partition for the worker that reduces it.
void help_reduce(const JobContext& job, detail::TaskStatus& status, const ReduceInput& input,
                 const Relay& relay);

/// Reduces the ranges that it claims in an open part file. Other workers do the rest.
ReduceResult share_reduce(const JobContext& job, detail::TaskStatus& status,
                          const ReduceInput& input, PartFile& file);

/// Merges segments that follow each other in input order into one, in the store of `writer`.
Segment merge_segments(const JobContext& job, detail::TaskStatus& status,
                       std::span<const Segment> segments, const Stores& stores,
                       SegmentWriter& writer);

}  // namespace tusk
