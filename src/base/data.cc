#include "tusk/data.h"

#include <bit>

#include "tusk/error.h"

namespace tusk {
namespace {

uint64_t magnitude(int64_t value) { return static_cast<uint64_t>(value < 0 ? ~value : value); }

}  // namespace

size_t detail::vint_size(int64_t value) {
  if (value >= kSmallestShortVint && value <= kLargestShortVint) return 1;
  return 1 + (std::bit_width(magnitude(value)) + 7) / 8;
}

char* detail::write_any_vint(char* to, int64_t value) {
  int bytes = static_cast<int>(detail::vint_size(value)) - 1;
  *to++ = static_cast<char>(bytes == 0 ? value : kSmallestShortVint - (value < 0 ? 8 : 0) - bytes);
  while (bytes-- > 0) *to++ = static_cast<char>(magnitude(value) >> (8 * bytes));
  return to;
}

void DataInput::fail_past_end() {
  throw Error("a key or value ends too soon: check that its read() matches its write()");
}

}  // namespace tusk
