// A record in the shuffle, the same in a sort buffer, in memory and on disk:
//
//   header   the key's and the value's size, a byte each;
//            or, if either is 255 or more, the byte FF and two little-endian uint32
//   key      the bytes that are compared
//   value    the rest
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tusk/detail/buffer.h"

namespace tusk::detail {

inline constexpr size_t kShortHeader = 2;
inline constexpr size_t kLongHeader = 9;
inline constexpr uint8_t kLongHeaderMark = 0xff;

constexpr bool fits_short_header(size_t key_size, size_t value_size) {
  return key_size < kLongHeaderMark && value_size < kLongHeaderMark;
}

/// What a record is the last of, in sorted order.
enum class Ends : uint8_t { kNothing, kKey, kGroup };

/// Points at a record that lies in a Buffer, so that Buffer::kSlack bytes after it can be read.
struct Record {
  const char* start;
  uint32_t key_size;
  uint8_t header_size;
  Ends ends;        ///< Set on the way to a combiner or reducer.
  uint16_t source;  ///< Set by a merge: which of its inputs held the record.
  /// Apart from `key_size`, or g++ would pass the two through a vector register, which is slow.
  uint32_t value_size;

  static Record at(const char* start) {
    const auto first = load<uint8_t>(start);
    if (first != kLongHeaderMark) [[likely]] {
      return {start, first, kShortHeader, {}, {}, load<uint8_t>(start + 1)};
    }
    return {start, load<uint32_t>(start + 1), kLongHeader, {}, {}, load<uint32_t>(start + 5)};
  }

  std::string_view key() const { return {start + header_size, key_size}; }
  std::string_view value() const { return {start + header_size + key_size, value_size}; }
  size_t size() const { return size_t{header_size} + key_size + value_size; }
  std::string_view bytes() const { return {start, size()}; }
};

/// Copies a record from one Buffer to another, and returns the end of the copy. A small one is two
/// overlapping halves, which takes no branch on its size and touches no more cache lines than it
/// must.
inline char* copy_record(char* to, const char* record, size_t size) {
  const auto copy_halves = [&]<size_t kHalf>() {
    const size_t second = (size > kHalf ? size : kHalf) - kHalf;
    std::memcpy(to, record, kHalf);
    std::memcpy(to + second, record + second, kHalf);
  };
  if (size <= 64) {
    copy_halves.template operator()<32>();
  } else if (size <= 128) {
    copy_halves.template operator()<64>();
  } else {
    std::memcpy(to, record, size);
  }
  return to + size;
}

/// Moves a record up to make room for a long header, and writes that.
void widen_header(char* record, size_t key_size, size_t value_size);

/// Appends the record whose parts `write_key(out)` and `write_value(out)` append. Returns the
/// size of the key.
template <class Out, class WriteKey, class WriteValue>
[[gnu::always_inline]] inline size_t append_record(Out& out, WriteKey write_key,
                                                   WriteValue write_value) {
  const size_t start = out.size();
  out.extend(kShortHeader);
  write_key(out);
  const size_t key_size = out.size() - start - kShortHeader;
  write_value(out);
  const size_t value_size = out.size() - start - kShortHeader - key_size;
  if (fits_short_header(key_size, value_size)) [[likely]] {
    store(out.data() + start, static_cast<uint16_t>(key_size | value_size << 8));
  } else {
    out.extend(kLongHeader - kShortHeader);
    widen_header(out.data() + start, key_size, value_size);
  }
  return key_size;
}

/// Records in sorted order, a batch at a time.
class RecordSource {
 public:
  virtual ~RecordSource() = default;

  /// The next records, valid until the next call. Empty from the end on.
  virtual std::span<Record> next() = 0;
};

/// A yes-or-no question about the keys of two records.
using KeyPredicate = bool (*)(const Record&, const Record&);

/// Stands for a record while it is sorted.
struct SortEntry {
  uint64_t prefix;  ///< First the partition; the sort then keeps eight bytes of the key here.
  uint32_t offset;
  uint32_t key_size;
};

/// Collects records until they fill a memory limit; `flush` then disposes of them.
class RecordSink {
 public:
  explicit RecordSink(size_t limit) : records_(limit), entries_(limit / 2), limit_(limit) {}
  virtual ~RecordSink() = default;

  /// Takes the arguments of `append_record`.
  template <class WriteKey, class WriteValue>
  [[gnu::always_inline]] void add(uint32_t partition, WriteKey write_key, WriteValue write_value) {
    const size_t offset = records_.size();
    added(partition, offset, append_record(records_, write_key, write_value));
  }

  /// The same, for writers that take a Reserved and write at most `most` bytes between them.
  template <class WriteKey, class WriteValue>
  [[gnu::always_inline]] void add(uint32_t partition, size_t most, WriteKey write_key,
                                  WriteValue write_value) {
    Reserved out(records_.reserve(kLongHeader + most));
    const size_t offset = records_.size();
    const size_t key_size = append_record(out, write_key, write_value);
    records_.commit(out.data() + out.size());
    added(partition, offset, key_size);
  }

  [[gnu::noinline]] void flush() {
    if (entries_.empty()) return;
    consume(records_.data(),
            {reinterpret_cast<SortEntry*>(entries_.data()), entries_.size() / sizeof(SortEntry)});
    records_.clear();
    entries_.clear();
  }

 private:
  [[gnu::always_inline]] void added(uint32_t partition, size_t offset, size_t key_size) {
    new (entries_.extend(sizeof(SortEntry)))
        SortEntry{partition, static_cast<uint32_t>(offset), static_cast<uint32_t>(key_size)};
    // Sorting takes a second array of entries.
    if (records_.size() + 2 * entries_.size() >= limit_) [[unlikely]] {
      flush();
    }
  }

  virtual void consume(const char* records, std::span<SortEntry> entries) = 0;

  Buffer records_;
  Buffer entries_;
  size_t limit_;
};

}  // namespace tusk::detail
