// The bytes of keys and values. They are those of Hadoop's Writables:
//
//   bool, integers, floats   big-endian, in their own width
//   string                   a vint length, then the bytes (Text)
//   pair, tuple, struct      the fields in order
//   vector, set, map         an int32 count, then the elements (ArrayWritable)
//   Nothing                  no bytes
//
// A type supplies other bytes with `void write(DataOutput&) const` and `void read(DataInput&)`.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "tusk/detail/buffer.h"
#include "tusk/detail/reflect.h"

namespace tusk {

class DataOutput;
class DataInput;

namespace detail {

template <class T>
concept OwnBytes = requires(T value, const T fixed, DataOutput& out, DataInput& in) {
  fixed.write(out);
  value.read(in);
};

/// Whether a T can pass through the shuffle: it has bytes, and it owns what it holds.
template <class T>
consteval bool storable() {
  if constexpr (OwnBytes<T>) {
    return std::is_default_constructible_v<T>;
  } else if constexpr (Container<T>) {
    return storable<Element<T>>();
  } else if constexpr (Composite<T>) {
    bool all = true;
    for_each_index<kFieldCount<T>>([&](auto i) { all = all && storable<FieldType<T, i>>(); });
    return all;
  } else {
    return Scalar<T> || std::same_as<T, std::string>;
  }
}

/// The unsigned integer as wide as T.
template <class T>
using Bits =
    std::conditional_t<sizeof(T) == 8, uint64_t,
                       std::conditional_t<sizeof(T) == 4, uint32_t,
                                          std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>>;

/// Vints in this range take one byte.
inline constexpr int kSmallestShortVint = -112;
inline constexpr int64_t kLargestShortVint = 127;

size_t vint_size(int64_t value);
char* write_any_vint(char* to, int64_t value);

/// `Out` is a Buffer or a Reserved.
template <class Out>
[[gnu::always_inline]] inline void write_vint(Out& out, int64_t value) {
  if (value >= 0 && value <= kLargestShortVint) [[likely]] {
    out.append_raw(static_cast<char>(value));
  } else {
    out.commit(write_any_vint(out.reserve(1 + sizeof value), value));
  }
}

/// Whether a T is only numbers and strings, so that a glance tells how large its bytes can be.
template <class T>
consteval bool plain() {
  if constexpr (Composite<T> && !OwnBytes<T>) {
    bool all = true;
    for_each_index<kFieldCount<T>>([&](auto i) { all = all && plain<FieldType<T, i>>(); });
    return all;
  } else {
    return Scalar<T> || String<T>;
  }
}

template <class Out, class T>
[[gnu::always_inline]] inline void write_plain(Out& out, const T& value) {
  if constexpr (Scalar<T>) {
    out.append_raw(swap_bytes(std::bit_cast<Bits<T>>(value)));
  } else if constexpr (String<T>) {
    write_vint(out, static_cast<int64_t>(value.size()));
    out.append(value);
  } else {
    for_each_field(value, [&](const auto& field, auto) TUSK_INLINE { write_plain(out, field); });
  }
}

}  // namespace detail

/// Where a type writes its own bytes.
class DataOutput {
 public:
  /// Only Tusk makes one.
  explicit DataOutput(detail::Buffer& buffer) : buffer_(buffer) {}

  /// Writes anything that can be a key or a value.
  template <class T>
  void write(const T& value) {
    if constexpr (detail::OwnBytes<T>) {
      value.write(*this);
    } else if constexpr (detail::plain<T>()) {
      detail::write_plain(buffer_, value);
    } else if constexpr (detail::Container<T>) {
      write(static_cast<uint32_t>(value.size()));
      for (const typename T::value_type& element : value) write(element);
    } else {
      static_assert(detail::Composite<T>, "Tusk knows no bytes for this type");
      detail::for_each_field(value, [this](const auto& field, auto) { this->write(field); });
    }
  }

  /// Writes Hadoop's variable-length integer.
  void write_vint(int64_t value) { detail::write_vint(buffer_, value); }

  /// Writes the bytes alone, without their length.
  void write_bytes(std::string_view bytes) { buffer_.append(bytes); }

 private:
  detail::Buffer& buffer_;
};

/// Where a type reads its own bytes. Reading past their end throws Error.
class DataInput {
 public:
  /// Reads `bytes`, which must outlive it.
  explicit DataInput(std::string_view bytes)
      : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  /// Replaces all of `value` with what DataOutput::write wrote.
  template <class T>
  void read(T& value) {
    if constexpr (detail::OwnBytes<T>) {
      value = T();
      value.read(*this);
    } else if constexpr (std::same_as<T, bool>) {
      value = read<uint8_t>() != 0;
    } else if constexpr (detail::Scalar<T>) {
      const auto bits = detail::load<detail::Bits<T>>(read_bytes(sizeof(T)).data());
      value = std::bit_cast<T>(detail::swap_bytes(bits));
    } else if constexpr (detail::String<T>) {
      detail::assign_text(value, read_bytes(static_cast<size_t>(read_vint())));
    } else if constexpr (detail::Container<T>) {
      value.clear();
      for (auto count = read<uint32_t>(); count > 0; --count) {
        value.insert(value.end(), read<detail::Element<T>>());
      }
    } else {
      static_assert(detail::Composite<T>, "Tusk knows no bytes for this type");
      detail::for_each_field(value, [this](auto& field, auto) { this->read(field); });
    }
  }

  /// The same, into a new T.
  template <class T>
  T read() {
    T value{};
    read(value);
    return value;
  }

  /// Reads Hadoop's variable-length integer.
  int64_t read_vint() {
    using detail::kSmallestShortVint;
    const auto first = read<int8_t>();
    if (first >= kSmallestShortVint) [[likely]] {
      return first;
    }
    const bool negative = first < kSmallestShortVint - 8;
    uint64_t bits = 0;
    for (char byte : read_bytes(kSmallestShortVint - (negative ? 8 : 0) - first)) {
      bits = bits << 8 | static_cast<uint8_t>(byte);
    }
    return static_cast<int64_t>(negative ? ~bits : bits);
  }

  /// The next `count` bytes. The view lasts as long as the record.
  std::string_view read_bytes(size_t count) {
    if (count > remaining()) [[unlikely]] {
      fail_past_end();
    }
    next_ += count;
    return {next_ - count, count};
  }

  /// The bytes that are left, which may include those of whatever follows this value.
  size_t remaining() const { return static_cast<size_t>(end_ - next_); }

 private:
  [[noreturn]] static void fail_past_end();

  const char* next_;
  const char* end_;
};

namespace detail {

/// How many bytes DataOutput::write takes for `value`.
template <class T>
size_t wire_size(const T& value) {
  size_t size = 0;
  if constexpr (Scalar<T>) {
    size = sizeof(T);
  } else if constexpr (String<T>) {
    const auto length = static_cast<int64_t>(value.size());
    size = value.size() + (length <= kLargestShortVint ? 1 : vint_size(length));
  } else if constexpr (Composite<T> && !OwnBytes<T>) {
    for_each_field(value, [&](const auto& field, auto) { size += wire_size(field); });
  } else {
    static Buffer scratch;
    scratch.clear();
    DataOutput(scratch).write(value);
    size = scratch.size();
  }
  return size;
}

}  // namespace detail
}  // namespace tusk
