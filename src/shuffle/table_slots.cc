#include "tusk/detail/table_slots.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>
#include <utility>

#include "base/pages.h"
#include "shuffle/table_sizer.h"

namespace tusk::detail {
namespace {

/// 4,096 slots: room for two full batches.
constexpr int kFirstShift = 64 - 12;

/// Up to this size, the table stays a quarter full at most. Fewer collisions mean fewer
/// mispredicted branches, and only the slots in use take room in the cache.
constexpr size_t kSparseBytes = 8 << 20;

/// So that a slot's count cannot overflow.
constexpr uint64_t kMaxRecords = uint64_t{1} << 31;

}  // namespace

void TableKey::hash_all(std::span<TableKey> keys, const Buffer& store) {
  for (TableKey& key : keys) {
    const std::string_view bytes = key.long_bytes(store);
    key.low = XXH3_64bits(bytes.data(), bytes.size());
  }
}

TableSlots::TableSlots(size_t slot_size, size_t limit)
    : long_keys(limit / 2),
      slot_size_(slot_size),
      sizer_(std::make_unique<TableSizer>(limit)),
      shift_(kFirstShift),
      data_(allocate_pages(bytes())) {}

TableSlots::~TableSlots() { free_pages(data_, bytes()); }

/// Within the target, though perhaps only after growing.
bool TableSlots::has_room(size_t keys) const {
  return long_keys.size() <= sizer_->target() / 2 &&
         (used + keys <= capacity() / 2 || 2 * bytes() <= sizer_->target());
}

bool TableSlots::make_room(size_t keys) {
  if (records > kMaxRecords) return false;
  if (!has_room(keys)) sizer_->review(sample());
  if (!has_room(keys)) return false;
  if (used + keys > capacity() / (bytes() < kSparseBytes ? 4 : 2) &&
      2 * bytes() <= sizer_->target())
    resize(shift_ - 1);
  return true;
}

std::vector<uint64_t> TableSlots::sample() const {
  std::vector<uint64_t> hashes;
  // Slots are in the order of their hashes, but for a few that have been pushed along.
  const char* const end = data_ + (2 * capacity() >> (64 - TableSizer::kSampleBits)) * slot_size_;
  for (const char* slot = data_; slot != end; slot += slot_size_) {
    const auto key = load<TableKey>(slot);
    if (!key.empty() && key.hash() >> TableSizer::kSampleBits == 0) hashes.push_back(key.hash());
  }
  return hashes;
}

void TableSlots::clear() {
  if (bytes() > sizer_->target() && shift_ < kFirstShift) {
    ++shift_;
    free_pages(data_ + bytes(), bytes());
    release_pages(long_keys.data(), long_keys.size());
  }
  std::memset(data_, 0, bytes());
  long_keys.clear();
  used = records = 0;
}

void TableSlots::resize(int shift) {
  const size_t old_bytes = bytes();
  char* old = std::exchange(data_, allocate_pages(slot_size_ << (64 - shift)));
  shift_ = shift;
  const size_t mask = capacity() - 1;
  // Slots are in the order of their hashes, so both tables are walked from front to back.
  for (const char* slot = old; slot != old + old_bytes; slot += slot_size_) {
    const auto key = load<TableKey>(slot);
    if (key.empty()) continue;
    size_t index = key.hash() >> shift;
    while (!load<TableKey>(data_ + index * slot_size_).empty()) index = (index + 1) & mask;
    std::memcpy(data_ + index * slot_size_, slot, slot_size_);
  }
  free_pages(old, old_bytes);
}

}  // namespace tusk::detail
