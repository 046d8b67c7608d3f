// A reducer that must see every key gets help with the merge: other workers merge the key ranges
// that lie ahead of it, and hand them over in shared memory.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/pages.h"
#include "shuffle/merger.h"
#include "shuffle/range_planner.h"
#include "task/turns.h"
#include "tusk/detail/task.h"

namespace tusk {

/// What a reducer and its helpers share: a ring of slots, each for one merged range. It is made
/// before they are forked.
class Relay {
 public:
  /// More would only wait for the reducer.
  static constexpr size_t kMaxHelpers = 7;
  static constexpr size_t kSlotsPerHelper = 3;

  Relay(size_t helpers, size_t slot_bytes);

  size_t slot_bytes() const { return slot_bytes_; }

  /// A helper's whole work: merges ranges until none is left unclaimed.
  void help(RangePlanner& planner, Merger& merger, detail::TaskStatus& status) const;

 private:
  friend class RangeSource;

  /// A range's helper has the turn at its slot, and then the reducer has the next.
  Turns& turns_of(uint32_t range) const { return turns_[range % slots_]; }
  uint32_t helpers_turn(uint32_t range) const { return range / slots_ * 2; }
  char* slot_of(uint32_t range) const;
  Turns& claims() const { return turns_[slots_]; }

  uint32_t slots_;
  size_t slot_bytes_;
  SharedArray<Turns> turns_;
  SharedArray<char> bytes_;
};

/// The records of all the planner's ranges, in order. It merges each range itself, unless a helper
/// has claimed it.
class RangeSource final : public detail::RecordSource {
 public:
  /// `relay` is null if there are no helpers.
  RangeSource(RangePlanner& planner, Merger& merger, const Relay* relay, detail::TaskStatus& status)
      : planner_(planner), merger_(merger), relay_(relay), status_(status) {}

  std::span<detail::Record> next() override;

  /// Lets the helpers end, even if not all records have been read.
  void finish();

 private:
  bool next_range();
  std::span<detail::Record> next_relayed();

  RangePlanner& planner_;
  Merger& merger_;
  const Relay* relay_;
  detail::TaskStatus& status_;
  uint32_t ranges_ = 0;  ///< That have been begun.
  bool ended_ = false;
  bool merging_ = false;
  std::string_view relayed_;
  std::array<detail::Record, 256> batch_{};
};

}  // namespace tusk
