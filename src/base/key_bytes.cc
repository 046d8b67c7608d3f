// The parts of key encoding and hashing that are not worth inlining.
#include <array>

#include "tusk/detail/order.h"
#include "tusk/detail/ordered_bytes.h"
#include "tusk/detail/scan.h"

namespace tusk::detail {

namespace {

constexpr size_t kBlock = 16;

/// The powers of `base`, modulo 2^32.
constexpr std::array<uint32_t, kBlock + 1> powers(uint32_t base) {
  std::array<uint32_t, kBlock + 1> result{1};
  for (size_t i = 1; i < result.size(); ++i) result[i] = result[i - 1] * base;
  return result;
}

constexpr auto kPowers = powers(31);
constexpr auto kInversePowers = powers(0xbdef'7bdf);
static_assert(kPowers[1] * kInversePowers[1] == 1);

/// Sixteen steps of h = 31 * h + byte, none of which waits for another.
uint32_t hash_block(uint32_t hash, Bytes16 block) {
  hash *= kPowers[kBlock];
#pragma GCC unroll 16
  for (size_t i = 0; i < kBlock; ++i) {
    const auto byte = static_cast<int8_t>(block[i / 8] >> (8 * (i % 8)));
    hash += kPowers[kBlock - 1 - i] * static_cast<uint32_t>(+byte);
  }
  return hash;
}

/// The text's size if it has none.
size_t find_zero(std::string_view text) {
  std::string_view first;
  Cutter(text, '\0').next(first);
  return first.size();
}

}  // namespace

uint32_t hash_text(std::string_view text) {
  uint32_t hash = 1;
  for (; text.size() > kBlock; text.remove_prefix(kBlock))
    hash = hash_block(hash, load<Bytes16>(text.data()));
  // Each zero of padding only multiplies by 31, so it can be undone, and no length needs a branch.
  return hash_block(hash, load_short(text)) * kInversePowers[kBlock - text.size()];
}

char* write_escaped(char* to, std::string_view text) {
  for (size_t zero = find_zero(text); zero < text.size(); zero = find_zero(text)) {
    to = copy_text(to, text.substr(0, zero + 1));
    *to++ = '\xff';
    text.remove_prefix(zero + 1);
  }
  to = copy_text(to, text);
  store(to, uint16_t{0});
  return to + sizeof(uint16_t);
}

void read_escaped(DataInput& in, std::string& text) {
  const auto up_to_zero = [&] {
    const std::string_view piece =
        in.read_bytes(find_zero(DataInput(in).read_bytes(in.remaining())));
    in.read_bytes(1);
    return piece;
  };
  assign_text(text, up_to_zero());
  while (in.read<bool>()) {
    text += '\0';
    text += up_to_zero();
  }
}

}  // namespace tusk::detail
