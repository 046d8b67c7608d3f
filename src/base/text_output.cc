#include "tusk/text_output.h"

#include <charconv>
#include <sstream>

namespace tusk::detail {

constinit const std::array<uint32_t, 10'000> four_digits = [] {
  std::array<uint32_t, 10'000> table{};
  for (uint32_t n = 0; n < table.size(); ++n) {
    table[n] = n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  }
  return table;
}();

char* print_large(char* to, uint64_t magnitude, bool negative) {
  char* const end = to + kMaxIntegerText;
  if (negative) *to++ = '-';
  return std::to_chars(to, end, magnitude).ptr;
}

std::string streamed(const void* value, void (*stream)(std::ostream&, const void*)) {
  std::ostringstream text;  // A new one, so that flags set for one record do not reach the next.
  stream(text, value);
  return std::move(text).str();
}

}  // namespace tusk::detail
