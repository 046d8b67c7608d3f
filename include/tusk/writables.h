// Hadoop's Writables that no plain C++ type stands for. Each has Hadoop's bytes, order, hash and
// text, as a key, a value or a field. See docs/sequence-files.md.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "tusk/data.h"
#include "tusk/detail/java_class.h"
#include "tusk/detail/map_classes.h"
#include "tusk/text_output.h"

namespace tusk {
namespace detail {

[[noreturn]] void fail_vint_range(std::string_view number, int bits);

/// What Bytes and Utf share: each is made from a string, and passes for one.
template <class Self>
struct StringWritable {
  std::string value;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): Self inherits them, with their access
  StringWritable() = default;
  StringWritable(std::string text) : value(std::move(text)) {}
  StringWritable(std::string_view text) : value(text) {}
  StringWritable(const char* text) : value(text) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)
  operator std::string_view() const { return value; }

  friend bool operator==(const Self& a, const std::convertible_to<std::string_view> auto& b) {
    return a.value == std::string_view(b);
  }
  friend bool operator<(const Self& a, const Self& b) { return a.order() < b.order(); }
};

/// An integer in Hadoop's variable-length form. A number that does not fit T throws Error.
template <class T>
struct VariableInteger {
  static constexpr auto java_class =
      sizeof(T) == 4 ? "org.apache.hadoop.io.VIntWritable" : "org.apache.hadoop.io.VLongWritable";

  T value = 0;

  VariableInteger() = default;
  template <Integer Number>
  VariableInteger(Number number) : value(static_cast<T>(+number)) {
    if (!std::in_range<T>(+number)) fail_vint_range(std::to_string(+number), 8 * sizeof(T));
  }
  operator T() const { return value; }

  VariableInteger& operator+=(int64_t more) {
    T sum = 0;
    if (__builtin_add_overflow(value, more, &sum)) {
      fail_vint_range(std::to_string(value) + " + " + std::to_string(more), 8 * sizeof(T));
    }
    return *this = sum;
  }

  void write(DataOutput& out) const { out.write_vint(value); }
  void read(DataInput& in) { *this = in.read_vint(); }
  T order() const { return value; }
  void print(TextOutput& out) const { out << value; }
};

}  // namespace detail

/// VIntWritable. It is made from an integer, which must fit, and converts to int32_t.
using VInt = detail::VariableInteger<int32_t>;

/// VLongWritable. It is made from an integer, which must fit, and converts to int64_t.
using VLong = detail::VariableInteger<int64_t>;

/// BytesWritable. It is made from a string, which it keeps in `value`.
struct Bytes : detail::StringWritable<Bytes> {
  /// Its class in a SequenceFile.
  static constexpr auto java_class = "org.apache.hadoop.io.BytesWritable";
  using StringWritable::StringWritable;

  /// Writes an int32 length, then the bytes.
  void write(DataOutput& out) const {
    out.write(static_cast<uint32_t>(value.size()));
    out.write_bytes(value);
  }

  /// Reads what `write` wrote.
  void read(DataInput& in) { value = in.read_bytes(in.read<uint32_t>()); }

  /// By unsigned bytes.
  std::string_view order() const { return value; }

  /// Prints as `00 ff 10`.
  void print(TextOutput& out) const;
};

/// A Java String that is written with writeUTF, and sorts and hashes by its UTF-16 units. `value`
/// is UTF-8. Writing throws Error if it is not, or takes more than 65,535 bytes.
struct Utf : detail::StringWritable<Utf> {
  /// Its class in a SequenceFile.
  static constexpr auto java_class = "org.apache.hadoop.io.UTF8";
  using StringWritable::StringWritable;

  /// Writes a uint16 length, then Java's modified UTF-8.
  void write(DataOutput& out) const;

  /// Reads what `write` wrote.
  void read(DataInput& in);

  /// Bytes that sort as Java's String.compareTo does.
  std::string order() const;

  /// Java's String.hashCode.
  uint32_t hash() const;

  /// Prints `value`.
  void print(TextOutput& out) const { out << value; }
};

/// A MapWritable whose keys have one class and whose values have one. As in Hadoop, it cannot be a
/// key.
template <class K, class V>
struct MapWritable : std::map<K, V> {
  /// Its class in a SequenceFile.
  static constexpr auto java_class = "org.apache.hadoop.io.MapWritable";
  using std::map<K, V>::map;

  /// Writes a table of classes, a count, then the entries.
  void write(DataOutput& out) const {
    static const detail::MapClasses classes{name<K>(), name<V>()};
    static const int8_t key_id = classes.id(name<K>());
    static const int8_t value_id = classes.id(name<V>());
    classes.write(out);
    out.write(static_cast<uint32_t>(this->size()));
    for (const auto& [key, value] : *this) out.write(std::tie(key_id, key, value_id, value));
  }

  /// Throws Error if an entry has other classes than those of K and V.
  void read(DataInput& in) {
    const detail::MapClasses classes(in);
    for (auto count = in.read<uint32_t>(); count > 0; --count) {
      classes.expect(in, name<K>());
      V& value = (*this)[in.read<K>()];
      classes.expect(in, name<V>());
      in.read(value);
    }
  }

  /// Prints as `{a=1, b=2}`.
  void print(TextOutput& out) const {
    const char* separator = "";
    out << '{';
    for (const auto& [key, value] : *this) {
      out << std::exchange(separator, ", ") << key << '=' << value;
    }
    out << '}';
  }

 private:
  template <class T>
  static std::string_view name() {
    static const std::string text = detail::java_class<T>();
    return text;
  }
};

}  // namespace tusk
