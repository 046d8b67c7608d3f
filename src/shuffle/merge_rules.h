// The ways in which a merge decides its matches. Each input's current record is stood for by a
// Head. A match is a coin toss, so no rule branches on its result.
//
//   head_of(record, input)        may be asked ahead of time
//   enter(record, input)          the record becomes its input's current one
//   play(winner, loser, key_of)   leaves the earlier head in `winner`; of equals, the lower input's
//   repeats(a, b)                 two heads of one input are known to stand for equal keys
//   outgrown(records)             after so many records, the next rule should take over
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "shuffle/key_bytes.h"
#include "tusk/detail/key_order.h"
#include "tusk/detail/record.h"

namespace tusk {

/// Orders as one number: the start of a key padded with zeros, five bits for its size, and the
/// input's number.
template <size_t kWords>
struct Head {
  static constexpr int kInputBits = 11;
  static constexpr uint64_t kInputMask = (uint64_t{1} << kInputBits) - 1;
  static constexpr uint64_t kExhausted = 31;
  static constexpr size_t kKeyBytes = std::min<size_t>(8 * kWords - 2, kExhausted - 2);
  /// The size of a key that the head does not hold all of.
  static constexpr uint64_t kIncomplete = kKeyBytes + 1;

  [[gnu::always_inline]] static Head of(const char* key, size_t size, uint32_t input) {
    static constexpr auto kMasks = [] {
      std::array<Head, kIncomplete + 1> masks{};
      for (size_t held = 0; held < masks.size(); ++held) {
        for (size_t byte = 0; byte < std::min(held, kKeyBytes); ++byte)
          masks[held].words[byte / 8] |= uint64_t{0xff} << (56 - byte % 8 * 8);
      }
      return masks;
    }();
    Head head = kMasks[size];
    for (size_t i = 0; i < kWords; ++i)
      head.words[i] &= detail::swap_bytes(detail::load<uint64_t>(key + 8 * i));
    head.words.back() |= size << kInputBits | input;
    return head;
  }

  static Head exhausted(uint32_t input) {
    Head head{};
    head.words.fill(~uint64_t{0});
    head.words.back() = ~kInputMask | input;
    return head;
  }

  uint32_t input() const { return static_cast<uint32_t>(words.back() & kInputMask); }
  uint64_t size() const { return words.back() >> kInputBits & kExhausted; }
  bool is_exhausted() const { return size() == kExhausted; }

  /// Zero if the two differ at most in their input.
  uint64_t difference(const Head& other) const {
    uint64_t bits = (words.back() ^ other.words.back()) >> kInputBits;
    for (size_t i = 0; i + 1 < kWords; ++i) bits |= words[i] ^ other.words[i];
    return bits;
  }

  std::array<uint64_t, kWords> words;
};

inline void swap_if(bool condition, uint64_t& a, uint64_t& b) {
  const uint64_t difference = (a ^ b) & -uint64_t{condition};
  a ^= difference;
  b ^= difference;
}

inline void put_in_order(Head<1>& a, Head<1>& b) {
  const uint64_t least = a.words[0] < b.words[0] ? a.words[0] : b.words[0];
  b.words[0] ^= a.words[0] ^ least;
  a.words[0] = least;
}

template <size_t kWords>
[[gnu::always_inline]] inline void put_in_order(Head<kWords>& a, Head<kWords>& b) {
#ifdef __x86_64__
  if constexpr (kWords == 2) {  // Compilers cannot be kept from making this a branch.
    const Head<2> old = a;
    uint64_t scratch = b.words[0];
    asm("cmpq %[al], %[bl]\n\t"
        "sbbq %[ah], %[scratch]\n\t"
        "cmovb %[bl], %[al]\n\t"
        "cmovb %[bh], %[ah]\n\t"
        "cmovb %[ol], %[bl]\n\t"
        "cmovb %[oh], %[bh]"
        : [ah] "+&r"(a.words[0]), [al] "+&r"(a.words[1]), [bh] "+&r"(b.words[0]),
          [bl] "+&r"(b.words[1]), [scratch] "+&r"(scratch)
        : [oh] "r"(old.words[0]), [ol] "r"(old.words[1])
        : "cc");
    return;
  }
#endif
  const auto pair = [](const Head<kWords>& head, size_t first) {
    return detail::Uint128{head.words[first]} << 64 | head.words[first + 1];
  };
  unsigned is_later = pair(a, kWords - 2) > pair(b, kWords - 2) ? 1 : 0;
  if constexpr (kWords == 4)
    is_later = unsigned{pair(a, 0) > pair(b, 0)} | (unsigned{pair(a, 0) >= pair(b, 0)} & is_later);
  for (size_t i = 0; i < kWords; ++i) swap_if(is_later != 0, a.words[i], b.words[i]);
}

/// What a rule does about keys that go on past their heads.
enum class LongKeys : uint8_t { kGiveUp, kCompareIfFew, kCompare };

/// Orders keys by their bytes, after those that they all share.
template <size_t kWords, LongKeys kLongKeys>
class ByteRule {
 public:
  using Head = tusk::Head<kWords>;

  explicit ByteRule(size_t shared_bytes) : shared_bytes_(shared_bytes) {}

  Head head_of(const detail::Record& record, uint32_t input) {
    size_t size = record.key_size - shared_bytes_;
    if constexpr (kLongKeys != LongKeys::kGiveUp) {
      size = std::min(size, Head::kIncomplete);
    } else if (size > Head::kKeyBytes) [[unlikely]] {
      size = 0;
      ++setbacks_;
    }
    return Head::of(record.key().data() + shared_bytes_, size, input);
  }

  static void enter(const detail::Record& /*record*/, uint32_t /*input*/) {}

  template <class KeyOf>
  [[gnu::always_inline]] void play(Head& winner, Head& loser, KeyOf key_of) {
    if (kLongKeys != LongKeys::kGiveUp &&
        (winner.difference(loser) | (winner.size() ^ Head::kIncomplete)) == 0) [[unlikely]] {
      ++setbacks_;
      const int order = compare(key_of(winner.input()), key_of(loser.input()), shared_bytes_);
      swap_if(2 * order + int{winner.input() > loser.input()} > 0, winner.words.back(),
              loser.words.back());
    } else {
      put_in_order(winner, loser);
    }
  }

  static bool repeats(const Head& a, const Head& b) {
    const bool is_incomplete = kLongKeys != LongKeys::kGiveUp && a.size() == Head::kIncomplete;
    return (a.difference(b) | uint64_t{is_incomplete}) == 0;
  }

  bool outgrown(uint64_t records) const {
    constexpr uint64_t kGrace = 1024;
    if (kLongKeys == LongKeys::kGiveUp) return setbacks_ > 0;
    return kLongKeys == LongKeys::kCompareIfFew && setbacks_ > records + kGrace;
  }

 private:
  [[gnu::noinline]] static int compare(std::string_view a, std::string_view b, size_t shared) {
    const size_t depth = common_prefix(a, b, shared + Head::kKeyBytes, SIZE_MAX);
    const auto next_byte = [=](std::string_view key) {
      return (detail::load<uint8_t>(key.data() + depth) + 1) & -int{depth < key.size()};
    };
    return next_byte(a) - next_byte(b);
  }

  size_t shared_bytes_;
  uint64_t setbacks_ = 0;
};

/// Orders keys as the user's code says. Each input has a slot in `keys`.
class UserRule {
 public:
  using Head = tusk::Head<1>;

  explicit UserRule(detail::DecodedKeys& keys) : keys_(&keys) {}

  static Head head_of(const detail::Record& /*record*/, uint32_t input) { return {{input}}; }
  void enter(const detail::Record& record, uint32_t input) { keys_->decode(input, record); }

  template <class KeyOf>
  void play(Head& winner, Head& loser, KeyOf /*key_of*/) {
    put_in_order(winner, loser);
    if (winner.is_exhausted()) return;
    // An exhausted input has no key, so the winner's stands in for it.
    const bool has_key = !loser.is_exhausted();
    const uint32_t rival = winner.input() ^ ((winner.input() ^ loser.input()) & -uint32_t{has_key});
    const int overtakes = int{keys_->less(rival, winner.input())} & int{has_key};
    swap_if(overtakes != 0, winner.words[0], loser.words[0]);
  }

  static bool repeats(const Head& /*a*/, const Head& /*b*/) { return false; }
  static bool outgrown(uint64_t /*records*/) { return false; }

 private:
  detail::DecodedKeys* keys_;
};

}  // namespace tusk
