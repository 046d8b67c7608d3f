#pragma once

#include <type_traits>
#include <utility>

namespace tusk {

/// A key or value that holds nothing: Hadoop's NullWritable. Text output leaves it out.
struct Nothing {
  bool operator==(const Nothing&) const = default;
};

/// Its only value.
inline constexpr Nothing nothing{};

/// What `descending` returns.
template <class T>
struct Descending {
  T value;  ///< The field, or a reference to it.
};

/// Reverses one field of a key's `order()`. It refers to a field and takes over a temporary.
template <class T>
constexpr auto descending(T&& value) {
  using Plain = std::remove_cvref_t<T>;
  return Descending<std::conditional_t<std::is_scalar_v<Plain>, Plain, T>>{std::forward<T>(value)};
}

}  // namespace tusk
