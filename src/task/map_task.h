#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "format/split_format.h"
#include "shuffle/heavy_keys.h"
#include "shuffle/segment_writer.h"
#include "shuffle/sort_buffer.h"
#include "task/job_context.h"
#include "task/skipped_records.h"
#include "task/task_output.h"

namespace tusk {

/// Runs map tasks in one process, one after another, with the same buffers.
class MapTasks {
 public:
  /// Segments go to `store`, which is null for a job without reducers.
  MapTasks(const JobContext& job, detail::TaskStatus& status, OutputFile* store);

  /// Runs tasks, or pieces of them, that follow each other in the input. Their first split has the
  /// index `first`.
  void run(std::span<const Split> splits, uint32_t first);

  /// Writes what is still held back, and completes the counters.
  void finish();

  std::vector<Segment> segments() const;
  const KeySummary& heavy_keys() const { return heavy_keys_.summary(); }
  const Counters& counters() const { return task_.counters; }

 private:
  void run_task(std::span<const Split> splits, uint32_t first);

  const JobContext& job_;
  detail::Task task_;
  std::map<int, std::unique_ptr<SplitFormat>> formats_;  ///< By source.
  TaskOutput output_;
  HeavyKeys heavy_keys_;
  std::optional<SkippedRecords> skipped_;
  // With reducers:
  std::unique_ptr<SegmentWriter> writer_;
  std::unique_ptr<SortBuffer> sort_buffer_;
  std::unique_ptr<detail::MapStage> stage_;
};

/// The splits of the task that `splits` starts with.
std::span<const Split> first_task(std::span<const Split> splits);

/// Adds the counters that the map phase always has, at 0.
void declare_map_counters(Counters& counters, int reducers);

}  // namespace tusk
