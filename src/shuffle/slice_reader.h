#pragma once

#include <cstddef>

#include "shuffle/segment.h"
#include "tusk/detail/record.h"

namespace tusk {

/// Bytes in a Buffer that start with a record, or with part of one.
struct Unread {
  const char* next;
  const char* end;

  /// Takes the next record, if all of it is there.
  [[gnu::always_inline]] bool take(detail::Record& record) {
    record = detail::Record::at(next);
    if (record.size() > static_cast<size_t>(end - next)) [[unlikely]] {
      return false;
    }
    next += record.size();
    // A merge follows more streams than the hardware does.
    __builtin_prefetch(next + 128);
    __builtin_prefetch(next + 192);
    return true;
  }
};

/// Reads the records of a slice through a buffer, which it keeps from one slice to the next.
class SliceReader {
 public:
  void open(const Slice& slice, size_t read_bytes);

  /// Takes the next record. If it is not in `unread`, this reads on, which moves all earlier ones.
  /// False at the end of the slice.
  bool take(detail::Record& record);

  /// Where a record that is still in the buffer lies in the store.
  uint64_t position_of(const char* record) const {
    return unbuffered_.begin - (unread.end - record);
  }

  Unread unread{};

 private:
  bool refill();

  Slice unbuffered_{};
  size_t read_bytes_ = 0;
  detail::Buffer buffer_;
};

}  // namespace tusk
