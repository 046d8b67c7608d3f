#include "shuffle/group_marker.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/errors.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using detail::Ends;
using detail::Record;

/// The last 16 bytes of a key, padded with zeros. Neighbours in sorted order start alike, so this
/// is where they differ.
detail::Bytes16 tail_of(const Record& record) {
  const size_t size = std::min<size_t>(record.key_size, sizeof(detail::Bytes16));
  return detail::load_prefix(record.key().data() + record.key_size - size, size);
}

/// Its slot among a marker's decoded keys.
constexpr size_t kLeast = 0;

Ends ends_unless(bool same_key) { return static_cast<Ends>(int{!same_key} * 2); }

/// Decides without a branch unless the keys are long and end alike.
void mark_by_bytes(std::span<Record> batch, const Record& following) {
  const Record* next = &following;
  detail::Bytes16 next_tail = tail_of(following);
  for (Record& record : batch | std::views::reverse) {
    const detail::Bytes16 tail = tail_of(record);
    const detail::Bytes16 difference = tail ^ next_tail;
    uint64_t differs = difference[0] | difference[1] | (record.key_size ^ next->key_size);
    if ((differs | uint64_t{record.key_size <= sizeof tail}) == 0) [[unlikely]] {
      differs = record.key() != next->key() ? 1 : 0;
    }
    record.ends = ends_unless(differs == 0);
    next = &record;
    next_tail = tail;
  }
}

}  // namespace

GroupMarker::GroupMarker(detail::RecordSource& sorted, const detail::Program& program,
                         detail::KeyPredicate same_group, detail::KeyTally* tally)
    : sorted_(sorted), program_(program), same_group_(same_group), tally_(tally) {}

void fail_inconsistent_order(const detail::Program& program, const Record& earlier,
                             const Record& later) {
  throw Error(fmt::format(
      "the comparison of keys is inconsistent: {} was sorted before {}, yet compares as after "
      "it. Use < and not <=, and do not subtract numbers, which can overflow",
      quote(program.describe_key(earlier)), quote(program.describe_key(later))));
}

void GroupMarker::start_comparing(const Record& first) {
  keys_ = program_.order->make_keys();
  keys_->reset(3);
  if (least_.empty()) least_.append(first.bytes());
  keys_->decode(kLeast, Record::at(least_.data()));
  decode_latest(first);
}

/// In a cycle all neighbours are in order, so each key is also compared with the least.
void GroupMarker::decode_latest(const Record& record) {
  latest_ = 3 - latest_;
  keys_->decode(latest_, record);
  if (keys_->less(latest_, kLeast))
    fail_inconsistent_order(program_, Record::at(least_.data()), record);
}

void GroupMarker::mark_by_comparison(std::span<Record> batch, const Record& following) {
  for (size_t i = 0; i < batch.size(); ++i) {
    const Record& next = i + 1 < batch.size() ? batch[i + 1] : following;
    const size_t previous = latest_;
    decode_latest(next);
    if (keys_->less(latest_, previous)) fail_inconsistent_order(program_, batch[i], next);
    batch[i].ends = ends_unless(!keys_->less(previous, latest_));
  }
}

void GroupMarker::mark_groups(std::span<Record> batch, const Record& following) const {
  for (size_t i = 0; i < batch.size(); ++i) {
    const Record& next = i + 1 < batch.size() ? batch[i + 1] : following;
    if (batch[i].ends == Ends::kGroup && same_group_(batch[i], next)) batch[i].ends = Ends::kKey;
  }
}

void GroupMarker::count(std::span<const Record> batch) {
  static_assert(static_cast<int>(Ends::kGroup) == 2);
  uint64_t groups = 0;
  uint64_t size = group_size_;
  uint64_t threshold = tally_ != nullptr ? tally_->threshold : UINT64_MAX;
  for (const Record& record : batch) {
    const uint64_t ends_group = static_cast<uint64_t>(record.ends) >> 1;
    groups += ends_group;
    const uint64_t ended_size = ++size & -ends_group;
    size -= ended_size;
    if (ended_size > threshold) [[unlikely]] {
      tally_->offer(record, ended_size);
      threshold = tally_->threshold;
    }
  }
  group_size_ = size;
  groups_ += groups;
}

void GroupMarker::mark(std::span<Record> batch, const Record& following) {
  if (program_.order != nullptr) {
    mark_by_comparison(batch, following);
  } else {
    mark_by_bytes(batch, following);
  }
  if (same_group_ != nullptr) mark_groups(batch, following);
  count(batch);
}

std::span<Record> GroupMarker::next() {
  while (ready_.empty()) {
    const bool holding = last_ != nullptr;
    if (holding) {
      held_bytes_.clear();
      held_bytes_.append(last_->bytes());
      held_ = *last_;
      held_.start = held_bytes_.data();
    }
    const std::span<Record> batch = sorted_.next();
    records_ += batch.size();
    if (batch.empty()) {
      last_ = nullptr;
      held_.ends = Ends::kGroup;
      groups_ += holding ? 1 : 0;
      if (holding && tally_ != nullptr && group_size_ >= tally_->threshold)
        tally_->offer(held_, group_size_ + 1);
      return {&held_, holding ? size_t{1} : 0};
    }
    if (program_.order != nullptr && !keys_) start_comparing(batch.front());
    if (holding) mark({&held_, 1}, batch.front());
    last_ = &batch.back();
    ready_ = batch.first(batch.size() - 1);
    mark(ready_, *last_);
    if (holding) return {&held_, 1};
  }
  return std::exchange(ready_, {});
}

}  // namespace tusk
