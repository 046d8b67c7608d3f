#pragma once

#include "tusk/data.h"
#include "tusk/detail/declared_key.h"
#include "tusk/detail/ordered_bytes.h"
#include "tusk/detail/record.h"

namespace tusk::detail {

/// At least the size of a plain value in either encoding.
template <class T>
[[gnu::always_inline]] inline size_t size_bound(const T& value) {
  size_t size = 0;
  if constexpr (kIsDescending<T>) {
    size = size_bound(value.value);
  } else if constexpr (String<T>) {
    size = 2 * value.size() + 1 + sizeof size;
  } else if constexpr (Scalar<T>) {
    size = sizeof value;
  } else {
    for_each_field(value, [&](const auto& field, auto) TUSK_INLINE { size += size_bound(field); });
  }
  return size;
}

/// How a key of type K lies in a record:
///
///   ordering       the record's key           the record's value
///   by fields      ordered bytes              the value
///   declared       ordered bytes of order()   the key (see declared_key.h), then the value
///   hand-written   the whole key              the value
template <class K>
struct KeyCodec {
  static constexpr Ordering kOrdering = ordering<K>();

  template <class Value>
  [[gnu::always_inline]] static void add(RecordSink& sink, uint32_t partition, View<K> key,
                                         const Value& value) {
    const auto& compared = compared_part(key);
    using Compared = std::remove_cvref_t<decltype(compared)>;
    const auto write_key = [&](auto& out) TUSK_INLINE { write_compared(out, compared); };
    const auto write_value = [&](auto& out) TUSK_INLINE {
      write_rest(out, key, compared);
      write(out, value);
    };
    if constexpr (plain<K>() && plain<Value>() &&
                  (kOrdering > Ordering::kDeclared || plainly_ordered<Compared>())) {
      const size_t twice = kOrdering == Ordering::kDeclared ? size_bound(key) + 1 : 0;
      sink.add(partition, size_bound(compared) + twice + size_bound(value), write_key, write_value);
    } else {
      sink.add(partition, write_key, write_value);
    }
  }

  /// Adds a record to partition 0, whose value `write_value(Buffer&)` writes.
  template <class WriteValue>
  static void add_written(RecordSink& sink, View<K> key, WriteValue write_value) {
    const auto& compared = compared_part(key);
    sink.add(
        0, [&](Buffer& out) { write_compared(out, compared); },
        [&](Buffer& out) {
          write_rest(out, key, compared);
          write_value(out);
        });
  }

  /// Decodes the key into a K or a Borrowed<K>, and returns the value's bytes.
  template <class Key>
  static DataInput read(const Record& record, Key& key) {
    DataInput key_bytes(record.key());
    DataInput value_bytes(record.value());
    if constexpr (kOrdering == Ordering::kByFields) {
      read_ordered<true>(key_bytes, key);
    } else if constexpr (SavesOrderParts<K>) {
      DeclaredKey<K>::read(record.key().data(), value_bytes, key);
    } else if constexpr (kOrdering == Ordering::kDeclared) {
      value_bytes.read(key);
    } else {
      key_bytes.read(key);
    }
    return value_bytes;
  }

  /// The value's bytes. `scratch` may be overwritten on the way to them.
  template <class Key>
  static DataInput skip(const Record& record, Key& scratch) {
    return kOrdering == Ordering::kDeclared ? read(record, scratch) : DataInput(record.value());
  }

 private:
  template <class Key>
  [[gnu::always_inline]] static decltype(auto) compared_part(const Key& key) {
    if constexpr (DeclaresOrder<K> && kOrdering == Ordering::kDeclared) {
      return key.order();
    } else {
      return key;
    }
  }

  template <class Out, class Compared>
  [[gnu::always_inline]] static void write_compared(Out& out, const Compared& compared) {
    if constexpr (kOrdering <= Ordering::kDeclared) {
      write_ordered<true>(out, compared);
    } else {
      write(out, compared);
    }
  }

  template <class Out, class Compared>
  [[gnu::always_inline]] static void write_rest(Out& out, View<K> key, const Compared& compared) {
    if constexpr (SavesOrderParts<K>) {
      DeclaredKey<K>::write(out, key, compared);
    } else if constexpr (kOrdering == Ordering::kDeclared) {
      write(out, key);
    }
  }

  template <class T>
  static void write(Buffer& out, const T& value) {
    DataOutput(out).write(value);
  }
  template <class T>
  [[gnu::always_inline]] static void write(Reserved& out, const T& value) {
    write_plain(out, value);
  }
};

}  // namespace tusk::detail
