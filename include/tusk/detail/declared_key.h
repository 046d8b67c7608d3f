// A key with a declared order lies in a record twice: its order() as the compared bytes, and all of
// it at the start of the value. Mostly the order's first parts are just some of the key's integers,
// and those are not stored again. Nothing promises that, so each record says where it holds:
//
//   sources   a byte with two bits for each of the first four integers that might be such a part:
//             0 if it follows, or else which of the order's first three parts it equals
//   fields    the others, in order
#pragma once

#include <cstdint>

#include "tusk/data.h"
#include "tusk/detail/order.h"

namespace tusk::detail {

template <class T>
const T& undirected(const T& part) {
  return part;  // NOLINT(bugprone-return-const-ref-from-parameter)
}
template <class T>
const auto& undirected(const Descending<T>& part) {
  return part.value;
}

template <class K>
concept OrderedByTuple = DeclaresOrder<K> && Tuple<OrderOf<K>> && Composite<K> && plain<K>();

template <OrderedByTuple K>
class DeclaredKey {
  using Order = OrderOf<K>;
  template <size_t kIndex>
  using Index = std::integral_constant<size_t, kIndex>;
  static constexpr size_t kParts = kFieldCount<const Order> < 3 ? kFieldCount<const Order> : 3;

  template <size_t kPart>
  using Part =
      std::remove_cvref_t<decltype(undirected(std::declval<FieldType<const Order, kPart>>()))>;

  /// Where a part starts in the compared bytes, or -1 unless it and all before it are integers.
  template <size_t kPart>
  static consteval int offset() {
    int bytes = 0;
    bool integers = Integer<Part<kPart>>;
    for_each_index<kPart>([&](auto i) {
      bytes += sizeof(Part<i>);
      integers = integers && Integer<Part<i>>;
    });
    return integers ? bytes : -1;
  }

  template <size_t kField, size_t kPart>
  static constexpr bool kMayEqual =
      offset<kPart>() >= 0 && std::same_as<FieldType<K, kField>, Part<kPart>>;

  template <size_t kField>
  static consteval bool has_candidate() {
    bool any = false;
    for_each_index<kParts>([&](auto part) { any = any || kMayEqual<kField, part>; });
    return any;
  }

  /// How many bits of `sources` the fields before this one take.
  template <size_t kField>
  static consteval unsigned bits_before() {
    unsigned bits = 0;
    for_each_index<kField>([&](auto i) { bits += has_candidate<i>() ? 2 : 0; });
    return bits;
  }

  template <size_t kField>
  static constexpr bool kHasSource = has_candidate<kField>() && bits_before<kField>() < 8;

 public:
  static constexpr bool kCanSave = bits_before<kFieldCount<K>>() > 0;

  template <class Out>
  [[gnu::always_inline]] static void write(Out& out, const K& key, const Order& order) {
    const size_t start = out.size();
    out.extend(1);
    unsigned sources = 0;
    for_each_field(key, [&]<size_t kField>(const auto& field, Index<kField>) TUSK_INLINE {
      unsigned source = 0;
      for_each_index<kHasSource<kField> ? kParts : 0>([&](auto part) TUSK_INLINE {
        if constexpr (kMayEqual<kField, part>)
          source = field == undirected(std::get<part>(order)) ? part + 1 : source;
      });
      if (source == 0) write_plain(out, field);
      if constexpr (kHasSource<kField>) sources |= source << bits_before<kField>();
    });
    out.data()[start] = static_cast<char>(sources);
  }

  [[gnu::always_inline]] static void read(const char* compared, DataInput& in, K& key) {
    const auto sources = in.read<uint8_t>();
    for_each_field(key, [&]<class T, size_t kField>(T& field, Index<kField>) TUSK_INLINE {
      unsigned source = 0;
      if constexpr (kHasSource<kField>) source = sources >> bits_before<kField>() & 3;
      if (source == 0) return in.read(field);
      for_each_index<kHasSource<kField> ? kParts : 0>([&](auto part) TUSK_INLINE {
        if constexpr (kMayEqual<kField, part>) {
          const auto bits = swap_bytes(load<Bits<T>>(compared + offset<part>()));
          const bool flipped = kIsDescending<FieldType<const Order, part>>;
          if (source == part + 1)
            field = from_rank<T>(flipped ? static_cast<Bits<T>>(~bits) : bits);
        }
      });
    });
  }
};

template <class K>
concept SavesOrderParts =
    ordering<K>() == Ordering::kDeclared && OrderedByTuple<K> && DeclaredKey<K>::kCanSave;

}  // namespace tusk::detail
