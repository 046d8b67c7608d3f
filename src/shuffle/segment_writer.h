#pragma once

#include <cstdint>
#include <span>

#include "fs/file.h"
#include "shuffle/segment.h"
#include "tusk/detail/program.h"
#include "tusk/detail/record.h"

namespace tusk {

/// Writes segments one after another to a store, from its start.
class SegmentWriter {
 public:
  /// `block_bytes` is the least distance between index entries.
  SegmentWriter(const detail::Program& program, OutputFile& store, size_t block_bytes);

  /// Adds records, in sorted order, to the current segment.
  void append(std::span<const detail::Record> records);

  /// Ends the current segment and gives its offset and sizes. It is readable after `flush`.
  Segment end_segment();

  void flush();

  uint64_t records_written() const { return records_written_; }

 private:
  uint64_t position() const { return flushed_ + pending_.size(); }
  void append_large(std::string_view record);
  void start_block(const detail::Record& first);
  void end_block();

  const detail::Program& program_;
  OutputFile& store_;
  const size_t block_bytes_;
  detail::Buffer pending_;
  detail::Buffer index_;
  uint64_t flushed_ = 0;
  uint64_t segment_start_ = 0;
  uint64_t next_block_ = 0;
  uint64_t largest_record_ = 0;
  uint64_t records_written_ = 0;
};

}  // namespace tusk
