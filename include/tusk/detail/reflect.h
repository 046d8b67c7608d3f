// Classifies the types that can be keys and values, and reaches their fields.
#pragma once

#include <boost/pfr/core.hpp>
#include <concepts>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tusk/types.h"

/// For a lambda on a record's way. g++ does not flatten what lies inside `for_each_index`.
#define TUSK_INLINE __attribute__((always_inline))

namespace tusk::detail {

template <class...>
inline constexpr bool kAlwaysFalse = false;

/// Qualifies a call that must not be virtual: `stage.detail::template Exactly<Map>::map()`. A bare
/// `Map::` would find the user's own member of that name.
template <class T>
using Exactly = T;

template <class T>
concept String = std::same_as<T, std::string> || std::same_as<T, std::string_view>;

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

template <class T>
concept Float = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
concept Scalar = Integer<T> || Float<T> || std::same_as<T, bool> || std::is_enum_v<T>;

template <class T>
concept Tuple = requires { std::tuple_size<T>::value; };

/// Vectors, sets, maps and the like. Unordered ones are left out: their order is not repeatable.
template <class T>
concept Container = !String<T> && !requires { typename T::hasher; } &&
                    requires(T c, typename T::value_type element) { c.insert(c.end(), element); };

template <class T>
concept Map = Container<T> && requires { typename T::mapped_type; };

template <class T>
inline constexpr bool kIsDescending = false;
template <class T>
inline constexpr bool kIsDescending<Descending<T>> = true;

template <class T>
concept Struct = std::is_class_v<T> && std::is_aggregate_v<T> && !Tuple<T> && !kIsDescending<T>;

/// A fixed list of fields. Nothing is the one without any.
template <class T>
concept Composite = Tuple<T> || Struct<T>;

/// A tuple of references to the fields of a Composite.
template <class T>
constexpr auto tie_fields(T& value) {
  if constexpr (Tuple<std::remove_const_t<T>>) {
    return std::apply([](auto&... field) { return std::tie(field...); }, value);
  } else if constexpr (std::is_empty_v<T>) {
    return std::tuple<>();
  } else {
    return boost::pfr::structure_tie(value);
  }
}

template <class T>
using FieldRefs = decltype(tie_fields(std::declval<T&>()));

template <class T>
inline constexpr size_t kFieldCount = std::tuple_size_v<FieldRefs<T>>;

template <class T, size_t kIndex>
using FieldType = std::remove_cvref_t<std::tuple_element_t<kIndex, FieldRefs<T>>>;

/// Calls `visit(std::integral_constant<size_t, i>)` for each i below kCount.
template <size_t kCount, class Visit>
[[gnu::always_inline]] constexpr void for_each_index([[maybe_unused]] Visit&& visit) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) TUSK_INLINE {
    (visit(std::integral_constant<size_t, kIndex>()), ...);
  }(std::make_index_sequence<kCount>());
}

/// Calls `visit(field, index)` for each field of a Composite; the index is a constant.
template <class T, class Visit>
[[gnu::always_inline]] constexpr void for_each_field(T& value, Visit&& visit) {
  [[maybe_unused]] auto fields = tie_fields(value);
  for_each_index<kFieldCount<T>>([&](auto index)
                                     TUSK_INLINE { visit(std::get<index>(fields), index); });
}

template <class T>
struct ElementOf {
  using Type = typename T::value_type;
};
template <Map T>
struct ElementOf<T> {
  using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

/// What a Container holds, in a form that can be assigned.
template <class T>
using Element = typename ElementOf<T>::Type;

/// How a T is passed on its way out of a stage: a string needs no std::string.
template <class T>
using View = std::conditional_t<String<T>, std::string_view, const T&>;

/// What holds a decoded T that is only passed on.
template <class T>
using Borrowed = std::conditional_t<String<T>, std::string_view, T>;

/// What turns a View<T> back into a T.
template <class T>
using Owned = std::conditional_t<String<T>, std::string, const T&>;

/// The type that a T is stored as: any kind of text is a std::string.
template <class T>
using Stored = std::conditional_t<std::is_convertible_v<const T&, std::string_view> &&
                                      (String<T> || !std::is_class_v<T>),
                                  std::string, T>;

}  // namespace tusk::detail
