#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "tusk/detail/buffer.h"
#include "tusk/detail/java_number.h"
#include "tusk/detail/reflect.h"

namespace tusk {

class TextOutput;

namespace detail {

template <class T>
concept OwnText = requires(const T value, TextOutput& out) { value.print(out); };

/// An unscoped enum is left out: it streams as an integer whether or not it has an operator<<.
template <class T>
concept Streamable =
    (std::is_class_v<T> || (std::is_enum_v<T> && !std::is_convertible_v<T, int>)) && !String<T> &&
    requires(const T value, std::ostream& out) { out << value; };

template <class T>
consteval bool printable() {
  if constexpr (OwnText<T> || Streamable<T>) {
    return true;
  } else if constexpr (Container<T>) {
    return printable<Element<T>>();
  } else if constexpr (Composite<T>) {
    bool all = true;
    for_each_index<kFieldCount<T>>([&](auto i) { all = all && printable<FieldType<T, i>>(); });
    return all;
  } else {
    return Scalar<T> || String<T>;
  }
}

/// The decimal digits of each number below 10,000, one to a byte, in the order of printing.
extern const std::array<uint32_t, 10'000> four_digits;

inline constexpr size_t kMaxIntegerText = 20;
char* print_large(char* to, uint64_t magnitude, bool negative);
std::string streamed(const void* value, void (*stream)(std::ostream&, const void*));

/// Numbers of up to eight digits are printed without a branch on their length.
template <Integer T>
void print_integer(Buffer& out, T value) {
  const auto bits = static_cast<uint64_t>(+value);
  if (bits >= 100'000'000) [[unlikely]] {
    const bool negative = std::cmp_less(+value, 0);
    return out.commit(print_large(out.reserve(kMaxIntegerText), negative ? -bits : bits, negative));
  }
  const uint64_t digits = four_digits[bits / 10'000] | uint64_t{four_digits[bits % 10'000]} << 32;
  const int zeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
  char* to = out.reserve(8);
  store(to, (digits | 0x3030'3030'3030'3030) >> (8 * zeros));
  out.commit(to + 8 - zeros);
}

}  // namespace detail

/// Where a type writes its own text, in `void print(TextOutput&) const`.
///
/// Numbers and bools print as in Java. The fields of a pair, tuple or struct are joined by tabs, a
/// vector or set is `a,b` and a map is `a:1,b:2`. Inside those containers, fields are `(a,b)` and
/// containers `[a,b]`.
class TextOutput {
 public:
  /// Only Tusk makes one. `to_text` gives the text of a value.
  explicit TextOutput(detail::Buffer& buffer) : buffer_(buffer) {}

  /// Appends the text of a string, or of anything that can be a key or a value.
  template <class T>
  TextOutput& operator<<(const T& value) {
    print<false>(value);
    return *this;
  }

 private:
  template <bool kInContainer, class T>
  void print(const T& value) {
    using namespace detail;
    if constexpr (OwnText<T>) {
      value.print(*this);
    } else if constexpr (Streamable<T>) {
      buffer_.append(streamed(&value, [](std::ostream& out, const void* erased) {
        out << *static_cast<const T*>(erased);
      }));
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      buffer_.append(value);
    } else if constexpr (std::same_as<T, bool>) {
      buffer_.append(value ? "true" : "false");
    } else if constexpr (std::same_as<T, char>) {
      buffer_.append_raw(value);
    } else if constexpr (std::is_enum_v<T>) {
      print_integer(buffer_, +static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (Integer<T>) {
      print_integer(buffer_, value);
    } else if constexpr (Float<T>) {
      buffer_.commit(print_java(buffer_.reserve(kMaxFloatText), value));
    } else if constexpr (Container<T>) {
      if (kInContainer) *this << '[';
      print_elements(value);
      if (kInContainer) *this << ']';
    } else {
      static_assert(Composite<T>, "give this type `void print(tusk::TextOutput&) const`");
      if (kInContainer) *this << '(';
      for_each_field(value, [this](const auto& field, auto index) {
        if (index > 0) *this << (kInContainer ? ',' : '\t');
        this->print<kInContainer>(field);
      });
      if (kInContainer) *this << ')';
    }
  }

  template <class T>
  void print_elements(const T& container) {
    bool first = true;
    for (const typename T::value_type& element : container) {
      if (!std::exchange(first, false)) *this << ',';
      if constexpr (detail::Map<T>) {
        print<true>(element.first);
        *this << ':';
        print<true>(element.second);
      } else {
        print<true>(element);
      }
    }
  }

  detail::Buffer& buffer_;
};

/// The text that job output would hold for `value`.
template <class T>
std::string to_text(const T& value) {
  detail::Buffer buffer;
  TextOutput(buffer) << value;
  return std::string(buffer.view());
}

namespace detail {

/// Names a key in a message, whether or not it has text.
template <class T>
std::string describe(const T& key) {
  if constexpr (printable<T>()) {
    return to_text(key);
  } else {
    return "(a key without text)";
  }
}

}  // namespace detail
}  // namespace tusk
