// A part's order bytes are 00 if it is missing. Otherwise they are
//
//   text      01, then the text as in tusk/detail/ordered_bytes.h
//   number    01 if it is below zero and else 02, then its magnitude, with the bits flipped if it
//             is below zero: the count of whole digits, those digits, the fraction's, 00, a tie
//             byte
//
// and all their bits are flipped for `r`.
#include "streaming/key_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

#include "base/errors.h"
#include "tusk/detail/ordered_bytes.h"
#include "tusk/error.h"

namespace tusk::streaming {
namespace {

using detail::Buffer;

constexpr size_t kNone = std::string_view::npos;

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

bool take_number(std::string_view& text, uint32_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc();
}

std::string_view take_digits(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits(text.begin(), end);
  text.remove_prefix(digits.size());
  return digits;
}

void flip_from(Buffer& out, size_t start) {
  char* const end = out.data() + out.size();
  for (char* byte = out.data() + start; byte != end; ++byte) *byte = static_cast<char>(~*byte);
}

void append_number(Buffer& out, std::string_view field) {
  std::string_view rest = field;
  const bool has_minus = take(rest, '-');
  while (take(rest, '0')) {
  }
  const std::string_view whole = take_digits(rest);
  const bool has_point = take(rest, '.');
  std::string_view fraction = has_point ? take_digits(rest) : "";
  fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
  const bool negative = has_minus && !(whole.empty() && fraction.empty());

  // Hadoop orders equal whole numbers by the byte that follows them, or else by their first. So
  // 007 comes before 7, and words are ordered by their initials.
  char tie = whole.empty() ? '0' : whole[0];
  if (negative) tie = '-';
  if (!has_point && has_minus == negative) {
    const std::string_view decider = rest.empty() ? field : rest;
    tie = decider.empty() ? '\0' : decider[0];
  }

  out.append_raw<char>(negative ? 1 : 2);
  const size_t magnitude = out.size();
  out.append_raw(static_cast<uint8_t>(std::min<size_t>(whole.size(), UINT8_MAX)));
  if (whole.size() >= UINT8_MAX) out.append_raw(detail::swap_bytes(uint64_t{whole.size()}));
  out.append(whole);
  out.append(fraction);
  out.append_raw('\0');
  out.append_raw(static_cast<uint8_t>(tie ^ 0x80));  // Java's bytes have a sign.
  if (negative) flip_from(out, magnitude);
}

}  // namespace

KeyFields::KeyFields(std::string_view options, std::string separator)
    : separator_(std::move(separator)) {
  if (separator_.empty()) throw Error("the separator of key fields must not be empty");
  Part whole_key;
  std::istringstream words{std::string(options)};
  for (std::string word; words >> word;) {
    if (std::string operand; word == "-k" && words >> operand) word += operand;
    std::string_view text = word;
    const bool is_option = take(text, '-') && !text.empty();
    if (is_option && take(text, 'k')) {
      if (const std::optional<Part> part = parse_part(text)) {
        parts_.push_back(*part);
        continue;
      }
    } else if (is_option && take_letters(text, whole_key)) {
      continue;
    }
    throw Error(fmt::format(
        "the key field options {} hold {}, which is not -n, -r or -k F[.C][nr][,F[.C][nr]]",
        quote(options), quote(word)));
  }
  for (Part& part : parts_) {
    if (part.numeric || part.reverse) continue;
    part.numeric = whole_key.numeric;
    part.reverse = whole_key.reverse;
  }
  if (parts_.empty() && (whole_key.numeric || whole_key.reverse)) parts_.push_back(whole_key);
}

/// True if nothing follows the letters.
bool KeyFields::take_letters(std::string_view& text, Part& part) {
  for (; text.starts_with('n') || text.starts_with('r'); text.remove_prefix(1)) {
    (text[0] == 'n' ? part.numeric : part.reverse) = true;
  }
  return text.empty();
}

std::optional<KeyFields::Part> KeyFields::parse_part(std::string_view text) {
  const auto take_position = [&](Position& position) {
    return take_number(text, position.field) &&
           (!take(text, '.') || take_number(text, position.character));
  };
  Part part;
  if (!take_position(part.first) || part.first.character == 0) return std::nullopt;
  if (take_letters(text, part)) return part;
  if (take(text, ',') && take_position(part.last) && take_letters(text, part)) return part;
  return std::nullopt;
}

size_t KeyFields::field_start(std::string_view key, uint32_t field) const {
  size_t start = 0;
  for (; field > 1; --field) {
    start = key.find(separator_, start);
    if (start == kNone) return kNone;
    start += separator_.size();
  }
  return start;
}

std::optional<std::string_view> KeyFields::cut(std::string_view key, const Part& part) const {
  const size_t first_field = field_start(key, part.first.field);
  if (first_field == kNone || first_field + part.first.character > key.size()) return std::nullopt;
  const size_t start = first_field + part.first.character - 1;
  size_t end = kNone;
  if (part.last.field != 0) {
    end = part.last.field == part.first.field ? first_field : field_start(key, part.last.field);
  }
  if (end != kNone) {
    end = part.last.character == 0 ? key.find(separator_, end) : end + part.last.character;
  }
  return key.substr(start, std::max(start, end) - start);
}

uint32_t KeyFields::hash(std::string_view key) const {
  uint32_t hash = 0;
  for (const Part& part : parts_) {
    for (const char byte : cut(key, part).value_or("")) {
      hash = 31 * hash + static_cast<uint32_t>(static_cast<int8_t>(byte));
    }
  }
  return hash;
}

void KeyFields::append_order(Buffer& out, std::string_view key) const {
  for (const Part& part : parts_) {
    const size_t start = out.size();
    const std::optional<std::string_view> field = cut(key, part);
    if (field && part.numeric) {
      append_number(out, *field);
    } else {
      out.append_raw(field.has_value());
      if (field) detail::write_ordered<false>(out, *field);
    }
    if (part.reverse) flip_from(out, start);
  }
}

}  // namespace tusk::streaming
