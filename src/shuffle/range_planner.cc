#include "shuffle/range_planner.h"

#include <algorithm>
#include <utility>

#include "shuffle/cut.h"

namespace tusk {
namespace {

using detail::Record;

constexpr size_t kBlockReadBytes = 32 * 1024;

IndexedBlock block_of(const Record& entry) {
  return detail::load<IndexedBlock>(entry.start + entry.size() - sizeof(IndexedBlock));
}

}  // namespace

RangePlanner::RangePlanner(const detail::Program& program, std::span<const Segment> segments,
                           const Stores& stores, uint64_t range_bytes, size_t buffer_bytes)
    : program_(program),
      same_group_(program.groups_are_ranges ? program.same_group : nullptr),
      segments_(segments),
      range_bytes_(range_bytes),
      index_merger_(program.order, buffer_bytes),
      indexes_(index_merger_, program, same_group_) {
  std::vector<Slice> indexes;
  for (const Segment& segment : segments) {
    indexes.push_back(index_of(segment, stores));
    end_.blocks.push_back({indexes.back().file, segment.offset, segment.offset});
  }
  if (record_bytes(segments) <= range_bytes) indexes.clear();
  index_merger_.open(indexes);
  unread_ = indexes_.next();
  if (unread_.empty()) return;
  least_ = unread_.front().bytes();
  end_.below = unread_.front().key();
}

bool RangePlanner::next() {
  if (std::exchange(started_, true) && is_last()) return false;
  begin_ = end_;
  end_.places.clear();
  bool may_cut = false;
  for (uint64_t bytes = 0;; unread_ = unread_.subspan(1)) {
    if (unread_.empty()) unread_ = indexes_.next();
    if (unread_.empty()) break;
    const Record& entry = unread_.front();
    if (may_cut) {
      end_.cut.assign(entry.bytes()).append(detail::Buffer::kSlack, '\0');
      return true;
    }
    const IndexedBlock block = block_of(entry);
    Slice& last = end_.blocks[entry.source];
    last.begin = segments_[entry.source].offset + block.begin;
    last.end = segments_[entry.source].offset + block.end;
    bytes += block.end - block.begin;
    // Only after a group, so that every block taken so far starts before the cut.
    may_cut = bytes >= range_bytes_ && entry.ends == detail::Ends::kGroup;
    if (may_cut) end_.below = entry.key();
  }
  end_.cut.clear();
  for (size_t i = 0; i < segments_.size(); ++i)
    end_.blocks[i].begin = end_.blocks[i].end = segments_[i].offset + segments_[i].record_bytes;
  return true;
}

std::span<const Slice> RangePlanner::find_slices() {
  const std::vector<uint64_t>& begins = places_of(begin_);
  const std::vector<uint64_t>& ends = places_of(end_);
  slices_.clear();
  for (size_t i = 0; i < segments_.size(); ++i) {
    if (begins[i] > ends[i]) fail_inconsistent_order(program_, begin_.record(), end_.record());
    if (begins[i] < ends[i]) slices_.push_back({end_.blocks[i].file, begins[i], ends[i]});
  }
  return slices_;
}

/// A place depends only on its block and the cut, so that the ranges on both sides agree on it and
/// no record is lost, whatever a hand-written order says.
const std::vector<uint64_t>& RangePlanner::places_of(Border& border) {
  if (border.places.empty()) {
    for (const Slice& block : border.blocks)
      border.places.push_back(block.begin < block.end ? find_cut(block, border.record())
                                                      : block.end);
  }
  return border.places;
}

uint64_t RangePlanner::find_cut(const Slice& block, const Record& cut) {
  reader_.open(block, kBlockReadBytes);
  for (Record record{}; reader_.take(record);) {
    candidates_.assign(1, record.start);
    while (reader_.unread.take(record)) candidates_.push_back(record.start);
    const auto first = std::ranges::partition_point(candidates_, [&](const char* start) {
      return is_before_cut(program_, same_group_, Record::at(start), cut);
    });
    if (first != candidates_.end()) return reader_.position_of(*first);
  }
  return block.end;
}

size_t RangePlanner::shared_bytes() const {
  if (is_last() || program_.order != nullptr) return 0;
  const std::string_view below = begin_.below;
  return std::ranges::mismatch(below, end_.record().key()).in1 - below.begin();
}

}  // namespace tusk
