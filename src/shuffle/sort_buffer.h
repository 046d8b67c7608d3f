#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shuffle/gather.h"
#include "shuffle/segment_writer.h"
#include "shuffle/trial.h"
#include "tusk/detail/program.h"

namespace tusk {

/// Takes map output. Each time it is full or flushed, it sorts what it holds, combines it if the
/// program says so, and writes a segment for each partition that has records.
class SortBuffer final : public detail::RecordSink {
 public:
  /// Records and entries have pages of their own, so if the records' sizes change, a buffer that
  /// `keeps_pages` from one filling to the next can come to hold twice its limit.
  SortBuffer(const detail::Program& program, detail::Task& task, SegmentWriter& writer,
             size_t limit, bool keeps_pages, const Trial& trial);

  /// Says that the records from now on start with the split at this place in the input. The buffer
  /// must be empty, unless their order does not matter.
  void start_at_split(uint32_t split, int source);

  /// Partitions by these sorted records, given as their bytes: each starts the next partition, with
  /// all the keys of its group. Records must then be added to partition 0.
  void cut_at(std::string_view cuts);

  const std::vector<Segment>& segments() const { return segments_; }

 private:
  struct Sorts;

  void consume(const char* records, std::span<detail::SortEntry> entries) override;
  void write_partition(const char* records, std::span<detail::SortEntry> entries, Sorts& sorts);
  void write_ranges(const char* records, std::span<detail::SortEntry> entries);
  void write_segment(uint32_t partition, Gather sorted);

  const detail::Program& program_;
  detail::Task& task_;
  SegmentWriter& writer_;
  const bool keeps_pages_;
  const Trial trial_;
  detail::Buffer scratch_;
  detail::Buffer cuts_;
  uint64_t order_ = 0;
  std::vector<Segment> segments_;
};

}  // namespace tusk
