// Loads, stores and copies of a few bytes, free of the length-dependent branches in memcpy, which
// a processor cannot predict on words and names.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>
#include <string_view>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define TUSK_EXACT_READS
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#define TUSK_EXACT_READS
#endif

namespace tusk::detail {

static_assert(std::endian::native == std::endian::little, "Tusk needs a little-endian processor");

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class T>
T load(const char* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store(char* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// Converts an unsigned integer to or from big-endian.
template <class T>
T swap_bytes(T value) {
  if constexpr (sizeof(T) == 8) {
    return __builtin_bswap64(value);
  } else if constexpr (sizeof(T) == 4) {
    return __builtin_bswap32(value);
  } else if constexpr (sizeof(T) == 2) {
    return __builtin_bswap16(value);
  } else {
    return value;
  }
}

/// Whether `count` bytes can be loaded at `at`, a position inside or just past some object, even
/// if the object ends sooner: they lie in a page that the object touches.
inline bool can_read_past([[maybe_unused]] const char* at, [[maybe_unused]] size_t count) {
#ifdef TUSK_EXACT_READS
  return false;
#else
  constexpr uintptr_t kSmallestPage = 4096;
  return (reinterpret_cast<uintptr_t>(at) - 1) % kSmallestPage < kSmallestPage - count;
#endif
}

/// Hides from the optimizer which object `at` points into, so that it may be read past.
inline const char* unbounded(const char* at) {
  asm("" : "+r"(at));
  return at;
}

using Bytes16 = uint64_t __attribute__((vector_size(16)));

/// The first `size` (at most 16) of 16 readable bytes, padded with zeros.
inline Bytes16 load_prefix(const char* from, size_t size) {
  alignas(32) static constexpr signed char kMask[32] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                        -1, -1, -1, -1, -1, -1, -1, -1};
  return load<Bytes16>(from) & load<Bytes16>(reinterpret_cast<const char*>(kMask) + 16 - size);
}

/// Any text of at most 16 bytes, padded with zeros.
inline Bytes16 load_short(std::string_view text) {
  if (can_read_past(text.data(), 16)) [[likely]] {
    return load_prefix(unbounded(text.data()), text.size());
  }
  char padded[16] = {};
  text.copy(padded, sizeof padded);
  return load<Bytes16>(padded);
}

/// Copies `text` and returns the end of the copy. May write 48 bytes, even for less.
inline char* copy_text(char* to, std::string_view text) {
  constexpr size_t kFixed = 48;
  if (text.size() <= kFixed && can_read_past(text.data(), kFixed)) {
    std::memcpy(to, unbounded(text.data()), kFixed);
  } else if (!text.empty()) {
    std::memcpy(to, text.data(), text.size());
  }
  return to + text.size();
}

/// Any std::string has 16 bytes. A wider load would wait for whatever was just stored beside them.
inline char* copy_text(char* to, const std::string& text) {
  if (text.size() >= sizeof(Bytes16)) return copy_text(to, std::string_view(text));
  std::memcpy(to, unbounded(text.data()), sizeof(Bytes16));
  return to + text.size();
}

inline void assign_text(std::string_view& to, std::string_view text) { to = text; }

/// Short text is copied at a fixed size, which every std::string has room for, and then cut.
[[gnu::always_inline]] inline void assign_text(std::string& to, std::string_view text) {
  constexpr size_t kInline = 15;
  if (text.size() <= kInline && can_read_past(text.data(), kInline + 1)) {
    if (to.capacity() == kInline) {  // With no memory to keep, a new string is the least work.
      to.~basic_string();
      new (&to) std::string(unbounded(text.data()), kInline);
    } else {
      to.clear();
      to.append(unbounded(text.data()), kInline);
    }
    to.erase(text.size());
    // The same bytes once more, in the one store that a copy soon after can be served from.
    store(to.data(), load_prefix(unbounded(text.data()), text.size()));
  } else {
    to = text;
  }
}

}  // namespace tusk::detail
