#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shuffle/group_marker.h"
#include "shuffle/merger.h"
#include "shuffle/segment.h"
#include "tusk/detail/program.h"

namespace tusk {

/// Cuts a partition into consecutive key ranges of about equal size, from the segments' indexes.
/// The cuts depend on nothing else, so each worker can plan for itself and agree with the others.
/// No cut parts equal keys, nor a group if the program's groups are ranges.
class RangePlanner {
 public:
  /// The arguments must outlive the planner.
  RangePlanner(const detail::Program& program, std::span<const Segment> segments,
               const Stores& stores, uint64_t range_bytes, size_t buffer_bytes);

  /// Moves to the next range. False after the last; there is always at least one.
  bool next();

  bool is_last() const { return end_.cut.empty(); }

  /// The range's records in each segment that has any. This reads the blocks at its ends.
  std::span<const Slice> find_slices();

  /// The index record of the partition's first key; empty if there is only one range.
  std::string_view least() const { return least_; }

  /// How many bytes all keys in the range are known to start alike in.
  size_t shared_bytes() const;

 private:
  /// Where two ranges meet.
  struct Border {
    std::string cut;               ///< An index record, with slack; empty at the partition's ends.
    std::string below;             ///< A key's start that no key after the border is less than.
    std::vector<Slice> blocks;     ///< Per segment, records among which the border lies.
    std::vector<uint64_t> places;  ///< Per segment, where exactly; empty until they are needed.

    detail::Record record() const { return detail::Record::at(cut.data()); }
  };

  const std::vector<uint64_t>& places_of(Border& border);
  uint64_t find_cut(const Slice& block, const detail::Record& cut);

  const detail::Program& program_;
  const detail::KeyPredicate same_group_;
  const std::span<const Segment> segments_;
  const uint64_t range_bytes_;
  Merger index_merger_;
  GroupMarker indexes_;
  std::span<detail::Record> unread_;
  std::string least_;
  bool started_ = false;
  Border begin_;
  Border end_;
  SliceReader reader_;
  std::vector<const char*> candidates_;
  std::vector<Slice> slices_;
};

}  // namespace tusk
