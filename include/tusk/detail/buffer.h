#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

#include "tusk/detail/bytes.h"

namespace tusk::detail {

/// Growable bytes, aligned to a cache line. Large ones use huge pages and go back to the system
/// when freed. Growing invalidates pointers into the buffer.
class Buffer {
 public:
  /// This many bytes past the reserved ones can always be read and overwritten.
  static constexpr size_t kSlack = 64;

  /// A buffer starts small, which keeps small jobs quick, and then grows in one step to
  /// `expected_size`.
  explicit Buffer(size_t expected_size = 0);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  char* data() const { return begin_; }
  size_t size() const { return static_cast<size_t>(end_ - begin_); }
  bool empty() const { return end_ == begin_; }
  std::string_view view() const { return {begin_, size()}; }

  /// Makes room for `count` more bytes and returns where they go; `commit` then takes their end.
  char* reserve(size_t count) {
    if (static_cast<size_t>(limit_ - end_) < count) [[unlikely]] {
      const size_t used = size();
      const auto [begin, limit] = grown({begin_, limit_}, used, count, expected_size_);
      begin_ = begin;
      end_ = begin + used;
      limit_ = limit;
    }
    return end_;
  }
  void commit(char* end) { end_ = end; }

  /// Adds `count` bytes for the caller to fill.
  char* extend(size_t count) {
    char* added = reserve(count);
    end_ = added + count;
    return added;
  }

  void append(std::string_view bytes) { commit(copy_text(reserve(bytes.size()), bytes)); }
  template <std::same_as<std::string> String>
  void append(const String& bytes) {
    commit(copy_text(reserve(bytes.size()), bytes));
  }

  template <class T>
  void append_raw(T value) {
    store(extend(sizeof value), value);
  }

  void truncate(size_t size) { end_ = begin_ + size; }
  void clear() { end_ = begin_; }

  /// Calls `use` with a stand-in for this buffer. Bytes that are stored might be any other
  /// object's, so only a local one can stay in registers, and only if nothing that is not inlined
  /// sees it.
  template <class Use>
  [[gnu::always_inline]] void in_registers(Use use);

 private:
  struct Memory {
    char* begin;
    char* limit;
  };
  struct StandIn;

  Buffer(Memory memory, char* end, size_t expected_size)
      : begin_(memory.begin), end_(end), limit_(memory.limit), expected_size_(expected_size) {}

  [[gnu::cold]] static Memory grown(Memory old, size_t used, size_t count, size_t expected_size);

  char* begin_;
  char* end_;
  char* limit_;
  size_t expected_size_;
};

/// Writes as a Buffer does, but with no checks, into room that one has reserved.
class Reserved {
 public:
  explicit Reserved(char* room) : begin_(room), end_(room) {}

  char* data() const { return begin_; }
  size_t size() const { return static_cast<size_t>(end_ - begin_); }
  char* reserve(size_t /*count*/) const { return end_; }
  void commit(char* end) { end_ = end; }
  char* extend(size_t count) { return (end_ += count) - count; }

  template <class String>
  void append(const String& bytes) {
    end_ = copy_text(end_, bytes);
  }

  template <class T>
  void append_raw(T value) {
    store(extend(sizeof value), value);
  }

 private:
  char* begin_;
  char* end_;
};

/// Gives the memory back to its owner, even after an exception.
struct Buffer::StandIn {
  explicit StandIn(Buffer& real)
      : owner(real), buffer({real.begin_, real.limit_}, real.end_, real.expected_size_) {}
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  [[gnu::always_inline]] ~StandIn() {
    owner.begin_ = buffer.begin_;
    owner.end_ = buffer.end_;
    owner.limit_ = buffer.limit_;
  }

  Buffer& owner;
  union {
    Buffer buffer;  // In a union, so that it is not destroyed.
  };
};

template <class Use>
inline void Buffer::in_registers(Use use) {
  StandIn stand_in(*this);
  use(stand_in.buffer);
}

}  // namespace tusk::detail
