#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fs/file.h"

namespace tusk {

/// Sorted records of one partition, as they lie in a store:
///
///   records   in the form that tusk/detail/record.h gives
///   index     one record for each block of a few kilobytes of those: as much of the block's first
///             record as orders it, with an IndexedBlock added to its value
struct Segment {
  uint32_t store = 0;
  uint32_t partition = 0;
  uint64_t order = 0;  ///< Of two equal keys, the one with the lower order came first in the input.
  uint64_t offset = 0;
  uint64_t record_bytes = 0;
  uint64_t index_bytes = 0;
  uint64_t largest_record = 0;  ///< Its size, or 0 if all are small.
};

/// Offsets from the start of the segment.
struct IndexedBlock {
  uint64_t begin;
  uint64_t end;
};

/// What Segment::store counts in.
using Stores = std::vector<std::unique_ptr<InputFile>>;

/// Whole records somewhere in a store.
struct Slice {
  InputFile* file;
  uint64_t begin;
  uint64_t end;
};

inline uint64_t record_bytes(std::span<const Segment> segments) {
  uint64_t bytes = 0;
  for (const Segment& segment : segments) bytes += segment.record_bytes;
  return bytes;
}

inline Slice records_of(const Segment& segment, const Stores& stores) {
  return {stores[segment.store].get(), segment.offset, segment.offset + segment.record_bytes};
}

inline std::vector<Slice> records_of(std::span<const Segment> segments, const Stores& stores) {
  std::vector<Slice> slices;
  slices.reserve(segments.size());
  for (const Segment& segment : segments) slices.push_back(records_of(segment, stores));
  return slices;
}

inline Slice index_of(const Segment& segment, const Stores& stores) {
  const Slice records = records_of(segment, stores);
  return {records.file, records.end, records.end + segment.index_bytes};
}

}  // namespace tusk
