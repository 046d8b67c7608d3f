#include "task/relay.h"

#include <utility>

namespace tusk {
namespace {

using detail::Buffer;
using detail::Record;

/// A slot's bytes are in another core's cache, which can be as far away as memory.
constexpr size_t kLookahead = 4096;

uint64_t size_of(std::span<const Slice> slices) {
  uint64_t bytes = 0;
  for (const Slice& slice : slices) bytes += slice.end - slice.begin;
  return bytes;
}

}  // namespace

Relay::Relay(size_t helpers, size_t slot_bytes)
    : slots_(static_cast<uint32_t>(helpers * kSlotsPerHelper)),
      slot_bytes_(slot_bytes),
      turns_(slots_ + 1),
      bytes_(slots_ * (slot_bytes + Buffer::kSlack)) {}

char* Relay::slot_of(uint32_t range) const {
  return &bytes_[range % slots_ * (slot_bytes_ + Buffer::kSlack)];
}

void Relay::help(RangePlanner& planner, Merger& merger, detail::TaskStatus& status) const {
  uint32_t mine = claims().claim();
  for (uint32_t range = 0; planner.next(); ++range) {
    if (range != mine) continue;
    const std::span<const Slice> slices = planner.find_slices();
    turns_of(range).await(helpers_turn(range), status);
    char* to = slot_of(range);
    if (size_of(slices) <= slot_bytes_) {  // The reducer merges a larger one itself.
      merger.open(slices, planner.shared_bytes());
      for (auto batch = merger.next(); !batch.empty(); batch = merger.next()) {
        for (const Record& record : batch)
          to = detail::copy_record(to, record.start, record.size());
        ++status.heartbeats;
      }
    }
    turns_of(range).pass(to - slot_of(range));
    mine = claims().claim();
  }
}

std::span<Record> RangeSource::next() {
  while (true) {
    const std::span<Record> batch = merging_ ? merger_.next() : next_relayed();
    if (!batch.empty()) return batch;
    if (!next_range()) return {};
    merging_ = relayed_.empty();
    if (merging_) merger_.open(planner_.find_slices(), planner_.shared_bytes());
  }
}

void RangeSource::finish() {
  while (relay_ != nullptr && next_range()) {
  }
}

bool RangeSource::next_range() {
  if (ended_) return false;
  if (relay_ != nullptr && ranges_ > 0) relay_->turns_of(ranges_ - 1).pass(0);
  ended_ = !planner_.next();
  const uint32_t range = ranges_++;
  if (ended_ || relay_ == nullptr) return !ended_;
  Turns& turns = relay_->turns_of(range);
  if (relay_->claims().try_claim(range)) turns.pass(0);
  relayed_ = {relay_->slot_of(range), turns.await(relay_->helpers_turn(range) + 1, status_)};
  return true;
}

std::span<Record> RangeSource::next_relayed() {
  const char* next = relayed_.data();
  const char* const end = next + relayed_.size();
  size_t count = 0;
  for (; count < batch_.size() && next != end; ++count) {
    batch_[count] = Record::at(next);
    next += batch_[count].size();
    __builtin_prefetch(next + kLookahead);
  }
  relayed_ = {next, end};
  return {batch_.data(), count};
}

}  // namespace tusk
