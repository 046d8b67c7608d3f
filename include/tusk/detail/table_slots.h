#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "tusk/detail/buffer.h"
#include "tusk/detail/key_batch.h"

namespace tusk::detail {

class TableSizer;

/// The memory of the combine table, up to `limit` for slots and half as much for long keys: a power
/// of two of slots that each start with a TableKey, probed linearly from the top bits of the key's
/// hash.
class TableSlots {
 public:
  TableSlots(size_t slot_size, size_t limit);
  TableSlots(const TableSlots&) = delete;
  TableSlots& operator=(const TableSlots&) = delete;
  ~TableSlots();

  /// Grows until `keys` more keys fit. False if it is better, or necessary, to empty the table.
  bool make_room(size_t keys);

  /// Empties the table, and shrinks it if its size has not paid.
  void clear();

  char* data() const { return data_; }
  size_t capacity() const { return size_t{1} << (64 - shift_); }
  /// A key's first slot is its hash shifted right by this.
  int shift() const { return shift_; }

  /// Whether under a fifth of the records found their key.
  bool saves_little() const { return records < used + used / 4; }

  size_t used = 0;
  uint64_t records = 0;  ///< That have gone into the table.
  Buffer long_keys;

 private:
  size_t bytes() const { return capacity() * slot_size_; }
  bool has_room(size_t keys) const;
  std::vector<uint64_t> sample() const;
  void resize(int shift);

  size_t slot_size_;
  std::unique_ptr<TableSizer> sizer_;
  int shift_;
  char* data_;
};

}  // namespace tusk::detail
