// The encoding of keys whose bytes compare as the keys do, so that the engine sorts and merges
// without knowing their type:
//
//   scalar       its rank, big-endian
//   string       its bytes, each 00 written as 00 FF, then 00 00; bare if it ends the key
//   composite    its fields in order
//   container    01 before each element, then 00
//   descending   the inner encoding with every bit flipped
#pragma once

#include <string>
#include <string_view>

#include "tusk/data.h"
#include "tusk/detail/buffer.h"
#include "tusk/detail/order.h"

namespace tusk::detail {

/// Returns the end of what it wrote, which is at most twice the text and two bytes.
char* write_escaped(char* to, std::string_view text);
void read_escaped(DataInput& in, std::string& text);

/// `Out` is a Buffer or a Reserved.
template <bool kEndsKey, class Out, class T>
[[gnu::always_inline]] inline void write_ordered(Out& out, const T& value) {
  if constexpr (DeclaresOrder<T>) {
    write_ordered<kEndsKey>(out, value.order());
  } else if constexpr (kIsDescending<T>) {
    if constexpr (Scalar<decltype(T::value)>) {
      out.append_raw(swap_bytes(static_cast<Bits<decltype(T::value)>>(~rank(value.value))));
    } else {
      const size_t start = out.size();
      write_ordered<false>(out, value.value);
      char* const end = out.data() + out.size();
      for (char* byte = out.data() + start; byte != end; ++byte) *byte = static_cast<char>(~*byte);
    }
  } else if constexpr (Scalar<T>) {
    out.append_raw(swap_bytes(rank(value)));
  } else if constexpr (String<T> && kEndsKey) {
    out.append(value);
  } else if constexpr (String<T>) {
    out.commit(write_escaped(out.reserve(2 * value.size() + 2), value));
  } else if constexpr (Container<T>) {
    for (const typename T::value_type& element : value) {
      out.append_raw(true);
      write_ordered<false>(out, element);
    }
    out.append_raw(false);
  } else {
    for_each_field(value, [&](const auto& field, auto index) TUSK_INLINE {
      write_ordered<kEndsKey && index + 1 == kFieldCount<const T>>(out, field);
    });
  }
}

/// Whether the ordered bytes of a T are only those of its own numbers and strings.
template <class T>
consteval bool plainly_ordered() {
  if constexpr (kIsDescending<T>) {
    return plainly_ordered<std::remove_cvref_t<decltype(T::value)>>();
  } else if constexpr (Composite<T> && !DeclaresOrder<T>) {
    bool all = true;
    for_each_index<kFieldCount<T>>(
        [&](auto i) { all = all && plainly_ordered<FieldType<T, i>>(); });
    return all;
  } else {
    return Scalar<T> || String<T>;
  }
}

/// The inverse, for types that are ordered by their fields.
template <bool kEndsKey, class T>
void read_ordered(DataInput& in, T& value) {
  if constexpr (Scalar<T>) {
    value = from_rank<T>(in.read<Bits<T>>());
  } else if constexpr (String<T> && kEndsKey) {
    assign_text(value, in.read_bytes(in.remaining()));
  } else if constexpr (String<T>) {
    read_escaped(in, value);
  } else if constexpr (Container<T>) {
    value.clear();
    while (in.read<bool>()) {
      Element<T> element{};
      read_ordered<false>(in, element);
      value.insert(value.end(), std::move(element));
    }
  } else {
    for_each_field(value, [&](auto& field, auto index) {
      read_ordered<kEndsKey && index + 1 == kFieldCount<T>>(in, field);
    });
  }
}

}  // namespace tusk::detail
