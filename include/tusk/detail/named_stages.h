// The stages that a job names, as types, and what kind each is.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

#include "tusk/detail/order.h"
#include "tusk/output_format.h"
#include "tusk/stages.h"

namespace tusk::detail {

/// Writes each line under its offset, as Hadoop's base Mapper does.
struct IdentityMapper : Mapper<int64_t, std::string> {
  void map(std::string_view line, Context& context) override {
    context.write(context.offset(), line);
  }
};

/// The grouping that `group_by_first` asks for.
template <size_t kCount>
struct FirstFields {};

template <class G>
inline constexpr size_t kGroupFields = 0;
template <size_t kCount>
inline constexpr size_t kGroupFields<FirstFields<kCount>> = kCount;

template <class... Types>
struct TypeList {
  static constexpr size_t kSize = sizeof...(Types);

  template <class T>
  using Append = TypeList<Types..., T>;
  template <class T>
  using Prepend = TypeList<T, Types...>;
  template <class Otherwise>
  using FirstOr = std::tuple_element_t<0, std::tuple<Types..., Otherwise>>;

  /// Calls `use(std::type_identity<T>())` for the type at `index`.
  template <class Use>
  static void visit(size_t index, Use use) {
    ((index-- == 0 ? use(std::type_identity<Types>()) : void()), ...);
  }
};

/// The stages as the user named them; void where nothing was named.
template <class M = void, class C = void, class R = void, class P = void, class S = void,
          class G = void, class O = void, class I = TypeList<>>
struct Stages {
  using InputMappers = I;  ///< Those that came with an input of their own.
  using Map =
      std::conditional_t<std::is_void_v<M>, typename I::template FirstOr<IdentityMapper>, M>;
  using Combine = C;
  using Reduce = R;
  using Partition = P;
  using Sort = S;
  using Group = G;
  using Write = O;

  template <class T>
  using WithMap = Stages<T, C, R, P, S, G, O, I>;
  template <class T>
  using WithCombine = Stages<M, T, R, P, S, G, O, I>;
  template <class T>
  using WithReduce = Stages<M, C, T, P, S, G, O, I>;
  template <class T>
  using WithPartition = Stages<M, C, R, T, S, G, O, I>;
  template <class T>
  using WithSort = Stages<M, C, R, P, T, G, O, I>;
  template <class T>
  using WithGroup = Stages<M, C, R, P, S, T, O, I>;
  template <class T>
  using WithWrite = Stages<M, C, R, P, S, G, T, I>;
  template <class T>
  using WithInputMapper = Stages<M, C, R, P, S, G, O, typename I::template Append<T>>;
};

template <class T>
concept MapperClass =
    std::derived_from<T, AnyMapper<typename T::OutputKey, typename T::OutputValue>>;

/// A mapper with no members, constructor, destructor, setup or cleanup cannot tell how many of it
/// share a split.
template <class T, class Base = AnyMapper<typename T::OutputKey, typename T::OutputValue>>
concept StatelessMapper =
    sizeof(T) == sizeof(Base) && std::same_as<decltype(&T::setup), decltype(&Base::setup)> &&
    std::same_as<decltype(&T::cleanup), decltype(&Base::cleanup)> &&
    requires { typename std::bool_constant<(static_cast<void>(T()), true)>; };

template <class>
inline constexpr bool kAllStateless = false;
template <class... Mappers>
inline constexpr bool kAllStateless<TypeList<Mappers...>> = (StatelessMapper<Mappers> && ...);

template <class T>
concept OutputFormatClass =
    std::derived_from<T, OutputFormat<typename T::InputKey, typename T::InputValue>>;

template <class T>
concept ReducerClass =
    std::derived_from<T, Reducer<typename T::InputKey, typename T::InputValue,
                                 typename T::OutputKey, typename T::OutputValue>>;

template <class T>
concept ParallelReducer = T::parallel;

template <class T>
concept PartitionerClass =
    std::derived_from<T, Partitioner<typename T::InputKey, typename T::InputValue>>;

template <class T>
concept Fold = !std::is_void_v<T> && !ReducerClass<T>;

template <class P>
concept PartitionsByValue = !std::is_void_v<typename P::InputValue>;

/// The sort order that `sort_descending` asks for.
struct Reversed {
  template <class K>
  bool operator()(const K& a, const K& b) const {
    return detail::compare(b, a) < 0;
  }
};

}  // namespace tusk::detail
