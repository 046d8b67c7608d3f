#include "tusk/parse.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/errors.h"

namespace tusk::detail {
namespace {

std::string name_separator(char separator) {
  return separator == '\t' ? "tabs" : quote({&separator, 1});
}

/// People count fields from 1 and code from 0, so a message gives both.
std::string name_field(size_t index) {
  return fmt::format("field {} (index {})", index + 1, index);
}

[[noreturn]] void fail(std::string_view text, size_t index, std::string_view expected) {
  const std::string place = index == kWholeText ? "" : " in " + name_field(index);
  throw ParseError(fmt::format("expected {}{}, but found {}", expected, place, quote(text)));
}

/// from_chars on all of `text`, after the plus sign that it does not take.
template <class T>
std::errc convert_all(std::string_view text, T& value) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return stop == end ? error : std::errc::invalid_argument;
}

/// Parses up to 16 digits.
bool parse_many_digits(std::string_view text, uint64_t& value) {
  if (text.size() <= 8) return parse_digits(text, value);
  const size_t high_count = text.size() - 8;
  uint64_t high = 0;
  if (high_count > 8 || !parse_digit_bytes(load<uint64_t>(text.data()), high_count, high) ||
      !parse_digit_bytes(load<uint64_t>(text.data() + high_count), 8, value)) {
    return false;
  }
  value += high * 100'000'000;
  return true;
}

/// Parses a minus sign, up to seven digits, a point and up to eight more. They and their power of
/// ten are exact as doubles, so one division rounds correctly.
bool parse_short_decimal(std::string_view text, double& value) {
  static constexpr int64_t kPowers[] = {1,       10,        100,        1'000,      10'000,
                                        100'000, 1'000'000, 10'000'000, 100'000'000};
  constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;
  if (text.size() < 3 || text.size() > 16) return false;
  const uint64_t negative = text[0] == '-' ? 1 : 0;
  text.remove_prefix(negative);
  const uint64_t bytes = load_short(text)[0];
  const uint64_t others = bytes ^ kEachByte * '.';
  const uint64_t points =
      (others - kEachByte) & ~others & kEachByte * 0x80;  // The lowest is right.
  const size_t point = std::countr_zero(points) / 8;
  if (point % 8 == 0) return false;
  const size_t decimals = text.size() - point - 1;
  uint64_t digits = 0;
  if (text.size() <= 8) {
    const uint64_t before = (uint64_t{1} << (8 * point)) - 1;
    const uint64_t joined = (bytes & before) | (bytes >> 8 & ~before);
    if (!parse_digit_bytes(joined, text.size() - 1, digits)) return false;
  } else {
    uint64_t fraction = 0;
    if (!parse_digit_bytes(bytes, point, digits) ||
        !parse_digits({text.data() + point + 1, decimals}, fraction))
      return false;
    digits = digits * kPowers[decimals] + fraction;
  }
  const double size =
      static_cast<double>(static_cast<int64_t>(digits)) / static_cast<double>(kPowers[decimals]);
  value = std::bit_cast<double>(std::bit_cast<uint64_t>(size) | negative << 63);
  return true;
}

[[gnu::noinline]] uint64_t parse_any_integer(std::string_view text, size_t index, int64_t min,
                                             uint64_t max) {
  int64_t negative = 0;
  uint64_t positive = 0;
  const std::errc error =
      text.starts_with('-') ? convert_all(text, negative) : convert_all(text, positive);
  if (error == std::errc::invalid_argument) fail(text, index, "an integer");
  if (error != std::errc() || negative < min || positive > max) {
    fail(text, index, fmt::format("an integer from {} to {}", min, max));
  }
  return positive | static_cast<uint64_t>(negative);
}

template <class T>
[[gnu::noinline]] void parse_float(std::string_view text, size_t index, T& value) {
  const std::errc error = convert_all(text, value);
  if (error == std::errc::result_out_of_range) {
    fail(text, index,
         sizeof(T) == sizeof(float) ? "a number that a float can hold"
                                    : "a number that a double can hold");
  }
  if (error != std::errc()) fail(text, index, "a number");
}

}  // namespace

void fail_missing_field(size_t index, size_t count, char separator) {
  throw ParseError(fmt::format("expected {}, but the row has only {} separated by {}",
                               name_field(index), count, name_separator(separator)));
}

void cut_row(std::string_view row, char separator, std::span<std::string_view> fields) {
  Cutter cutter(row, separator);
  const auto take = [&](std::string_view& field) { return cutter.next(field); };
  if (std::string_view extra; std::ranges::all_of(fields, take) && !take(extra)) return;
  throw ParseError(fmt::format("expected {} fields separated by {}, but found {}", fields.size(),
                               name_separator(separator), std::ranges::count(row, separator) + 1));
}

uint64_t parse_integer(std::string_view text, size_t index, int64_t min, uint64_t max) {
  const uint64_t sign = text.starts_with('-') ? 1 : 0;
  if (uint64_t size = 0; parse_many_digits({text.data() + sign, text.size() - sign}, size)) {
    const uint64_t bits = (size ^ -sign) + sign;
    if (size <= max && static_cast<int64_t>(bits) >= min) return bits;
  }
  return parse_any_integer(text, index, min, max);
}

void parse_other(std::string_view text, size_t index, float& value) {
  parse_float(text, index, value);
}

void parse_other(std::string_view text, size_t index, double& value) {
  if (!parse_short_decimal(text, value)) parse_float(text, index, value);
}

void parse_other(std::string_view text, size_t index, bool& value) {
  const auto is = [&](std::string_view word) {
    return std::ranges::equal(text, word, [](char a, char b) { return (a | ' ') == b; });
  };
  value = is("true");
  if (!value && !is("false")) fail(text, index, "true or false");
}

void parse_other(std::string_view text, size_t index, char& value) {
  if (text.size() != 1) fail(text, index, "one character");
  value = text[0];
}

}  // namespace tusk::detail
