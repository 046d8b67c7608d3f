#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "tusk/detail/bytes.h"
#include "tusk/detail/reflect.h"
#include "tusk/detail/scan.h"
#include "tusk/error.h"

namespace tusk {

/// Text does not have the form that was asked for. If a mapper lets it pass, the job fails and
/// Tusk adds the file, the line and the record.
class ParseError : public Error {
 public:
  using Error::Error;
};

namespace detail {

/// In place of a field's index, for text that is not part of a row.
inline constexpr size_t kWholeText = static_cast<size_t>(-1);

[[noreturn]] void fail_missing_field(size_t index, size_t count, char separator);

/// The two's complement bits of an integer in [min, max].
uint64_t parse_integer(std::string_view text, size_t index, int64_t min, uint64_t max);
void parse_other(std::string_view text, size_t index, float& value);
void parse_other(std::string_view text, size_t index, double& value);
void parse_other(std::string_view text, size_t index, bool& value);
void parse_other(std::string_view text, size_t index, char& value);

/// Parses the low `count` bytes, one to eight, without a branch on it. False unless all are digits.
inline bool parse_digit_bytes(uint64_t bytes, size_t count, uint64_t& value) {
  uint64_t digits = (bytes ^ 0x3030'3030'3030'3030) << (8 * (8 - count));
  if (((digits | (digits + 0x7676'7676'7676'7676)) & 0x8080'8080'8080'8080) != 0) return false;
  // Join neighbours three times: into lanes of two digits, four and eight.
  digits = digits * (1 + (10 << 8)) >> 8 & 0x00ff'00ff'00ff'00ff;
  digits = digits * (1 + (100 << 16)) >> 16 & 0x0000'ffff'0000'ffff;
  value = digits * (1 + (uint64_t{10'000} << 32)) >> 32;
  return true;
}

inline bool parse_digits(std::string_view text, uint64_t& value) {
  return text.size() - 1 < 8 && can_read_past(text.data(), 8) &&
         parse_digit_bytes(load<uint64_t>(unbounded(text.data())), text.size(), value);
}

template <class T>
[[gnu::always_inline]] inline void parse_field(std::string_view text, size_t index, T& value) {
  if constexpr (String<T>) {
    assign_text(value, text);
  } else if constexpr (Integer<T> && !std::same_as<T, char>) {
    using Limits = std::numeric_limits<T>;
    uint64_t bits = 0;
    if (!parse_digits(text, bits) || bits > static_cast<uint64_t>(Limits::max())) [[unlikely]] {
      bits = parse_integer(text, index, Limits::min(), Limits::max());
    }
    value = static_cast<T>(bits);
  } else {
    static_assert(Scalar<T> && !std::is_enum_v<T>,
                  "a field can be parsed as a number, a bool, a char or a string");
    parse_other(text, index, value);
  }
}

/// Fills `fields`, or throws ParseError if `row` has more or fewer.
void cut_row(std::string_view row, char separator, std::span<std::string_view> fields);

/// The same for kCount fields. A row that one scan covers takes no loop.
template <size_t kCount>
[[gnu::always_inline]] inline auto cut_exactly(std::string_view row, char separator) {
  std::array<std::string_view, kCount> fields;
  uint64_t marks = row.size() < kScanBlock ? scanners.byte(row.data(), row.size(), separator) : 0;
  uint64_t last = 0;
  size_t start = 0;
  for_each_index<kCount>([&](auto i) TUSK_INLINE {
    const auto stop = static_cast<size_t>(std::countr_zero(marks | uint64_t{1} << 63));
    fields[i] = {row.data() + start, stop - start};
    start = stop + 1;
    last = marks;
    marks &= marks - 1;
  });
  if (last != 0 && marks == 0) [[likely]] {
    return fields;
  }
  std::array<std::string_view, kCount> long_fields;
  cut_row(row, separator, long_fields);
  return long_fields;
}

template <class T>
consteval bool holds_view() {
  bool any = std::same_as<T, std::string_view>;
  if constexpr (Composite<T>) {
    for_each_index<kFieldCount<T>>([&](auto i) { any = any || holds_view<FieldType<T, i>>(); });
  }
  return any;
}

}  // namespace detail

/// Parses all of `text`, or throws ParseError.
///
/// Integers are read as by Java's parseInt: a sign, then digits, and no spaces. A pair, tuple or
/// struct is read from a row with exactly that many fields:
///
///     auto [city, year, degrees] = tusk::parse<std::tuple<std::string_view, int, double>>(line);
template <class T>
[[gnu::flatten]] T parse(std::string_view text, [[maybe_unused]] char separator = '\t') {
  T value{};
  if constexpr (detail::Composite<T>) {
    constexpr size_t kCount = detail::kFieldCount<T>;
    const auto pieces = detail::cut_exactly<kCount>(text, separator);
    detail::for_each_field(
        value, [&](auto& field, auto i) TUSK_INLINE { detail::parse_field(pieces[i], i, field); });
  } else {
    detail::parse_field(text, detail::kWholeText, value);
  }
  return value;
}

// Views of a temporary string would point at freed memory: put it in a variable first.
template <class T, detail::TemporaryString Text>
  requires(detail::holds_view<T>())
void parse(Text&& temporary_would_be_freed, char separator = '\t') = delete;

}  // namespace tusk
