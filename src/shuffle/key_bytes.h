// Looks at the bytes of keys that lie in a Buffer, and so may be read past their end.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "tusk/detail/bytes.h"

namespace tusk {

/// A key's prefix at some depth is a number that orders as the key's bytes from there on do: seven
/// of them, padded with zeros, and a byte that counts them, or is kGoesOn if there are more.
inline constexpr size_t kPrefixBytes = 7;
inline constexpr uint64_t kGoesOn = kPrefixBytes + 1;

inline uint64_t prefix_at(std::string_view key, size_t depth) {
  static constexpr auto kMasks = [] {
    std::array<uint64_t, kGoesOn + 1> masks{};
    for (size_t size = 1; size < masks.size(); ++size)
      masks[size] = ~uint64_t{0} << (64 - 8 * std::min(size, kPrefixBytes));
    return masks;
  }();
  const uint64_t size = std::min(key.size() - depth, kGoesOn);
  return (detail::swap_bytes(detail::load<uint64_t>(key.data() + depth)) & kMasks[size]) | size;
}

/// Whether keys with this prefix may yet differ.
inline bool goes_on(uint64_t prefix) { return (prefix & kGoesOn) != 0; }

/// How many bytes two keys have in common, given that it is at least `known` and up to `most`.
inline size_t common_prefix(std::string_view a, std::string_view b, size_t known, size_t most) {
  most = std::min({most, a.size(), b.size()});
  for (; known < most; known += 8) {
    const uint64_t differing =
        detail::load<uint64_t>(a.data() + known) ^ detail::load<uint64_t>(b.data() + known);
    if (differing != 0) return std::min(most, known + std::countr_zero(differing) / 8);
  }
  return most;
}

}  // namespace tusk
