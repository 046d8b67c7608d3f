// Runs a fold. Partial results are kept as a State, which may hold more than a value does.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <utility>

#include "tusk/data.h"
#include "tusk/detail/float_sum.h"
#include "tusk/folds.h"

namespace tusk::detail {

/// The State of the user's fold F is a value.
template <class F, class V>
struct Folding {
  using State = V;

  static State start(V value) { return value; }
  static void merge(State& total, State&& part) {
    total = V(F()(std::move(total), std::move(part)));
  }
  /// False if the total does not fit.
  static bool finish(State&& total, V& value) {
    value = std::move(total);
    return true;
  }
  static void write(Buffer& out, const State& state) { DataOutput(out).write(state); }
  static void read(DataInput& in, State& state) { in.read(state); }
};

template <class V>
concept OwnPlus = UserClass<V> && requires(V a) { V(a + a); };

template <class V>
consteval bool summable() {
  if constexpr (Composite<V> && !OwnPlus<V>) {
    bool all = kFieldCount<V> > 0;
    for_each_index<kFieldCount<V>>([&](auto i) { all = all && summable<FieldType<V, i>>(); });
    return all;
  } else {
    return Integer<V> || Float<V> || OwnPlus<V>;
  }
}

struct Plus {
  template <class V>
  V operator()(V a, V b) const {
    return std::move(a) + b;
  }
};

template <OwnPlus V>
struct Folding<Sum, V> : Folding<Plus, V> {};

/// 128 bits cannot overflow on the way, so whether a sum fails does not depend on its order.
template <Integer V>
struct Folding<Sum, V> {
  using State = Int128;

  static State start(V value) { return value; }
  static void merge(State& total, State part) { total += part; }
  static bool finish(State total, V& value) {
    value = static_cast<V>(total);
    return value == total;
  }

  /// The sign moves to the lowest bit. Up to 56 bits then take a byte for each seven, low bits
  /// first, after as many zeros as there are further bytes, and a one. Larger sums follow a byte
  /// 00.
  [[gnu::always_inline]] static void write(Buffer& out, State state) {
    const auto low = static_cast<int64_t>(state);
    const uint64_t bits = static_cast<uint64_t>(low) << 1 ^ static_cast<uint64_t>(low >> 63);
    if (low != state || bits >> 56 != 0) [[unlikely]] {
      out.append_raw(uint8_t{0});
      return out.append_raw(state);
    }
    const auto further = static_cast<unsigned>(std::bit_width(bits | 1) - 1) * 37 >> 8;  // By 7.
    char* to = out.reserve(sizeof bits);
    store(to, (2 * bits + 1) << further);
    out.commit(to + 1 + further);
  }

  /// The bytes lie in a Buffer.
  [[gnu::always_inline]] static void read(DataInput& in, State& state) {
    const auto word = load<uint64_t>(in.read_bytes(1).data());
    if ((word & 0xff) == 0) [[unlikely]] {
      state = load<State>(in.read_bytes(sizeof state).data());
      return;
    }
    const auto further = static_cast<unsigned>(std::countr_zero(word));
    in.read_bytes(further);
    const uint64_t bits = word << (56 - 8 * further) >> (57 - 7 * further);
    state = static_cast<int64_t>(bits >> 1 ^ -(bits & 1));
  }
};

template <Float V>
struct Folding<Sum, V> {
  using State = FloatSum;

  static State start(V value) { return FloatSum(value); }
  static void merge(State& total, const State& part) { total.add(part); }
  static bool finish(const State& total, V& value) {
    if constexpr (std::same_as<V, float>) {
      value = total.to_float();
    } else {
      value = total.to_double();
    }
    return true;
  }
  static void write(Buffer& out, const State& state) { out.append_raw(state); }
  static void read(DataInput& in, State& state) {
    state = load<State>(in.read_bytes(sizeof state).data());
  }
};

template <class V, class Indices = std::make_index_sequence<kFieldCount<V>>>
struct FieldwiseSum;

template <class V, size_t... kIndex>
struct FieldwiseSum<V, std::index_sequence<kIndex...>> {
  template <size_t kField>
  using Part = Folding<Sum, FieldType<V, kField>>;
  using State = std::tuple<typename Part<kIndex>::State...>;

  static State start(const V& value) {
    return State(Part<kIndex>::start(std::get<kIndex>(tie_fields(value)))...);
  }
  static void merge(State& total, State&& part) {
    (Part<kIndex>::merge(std::get<kIndex>(total), std::move(std::get<kIndex>(part))), ...);
  }
  static bool finish(State&& total, V& value) {
    return (Part<kIndex>::finish(std::move(std::get<kIndex>(total)),
                                 std::get<kIndex>(tie_fields(value))) &&
            ...);
  }
  static void write(Buffer& out, const State& state) {
    (Part<kIndex>::write(out, std::get<kIndex>(state)), ...);
  }
  static void read(DataInput& in, State& state) {
    (Part<kIndex>::read(in, std::get<kIndex>(state)), ...);
  }
};

template <Composite V>
  requires(!OwnPlus<V>)
struct Folding<Sum, V> : FieldwiseSum<V> {};

/// A fold of numbers returns their type, or what arithmetic promotes it to. Any other means that
/// numbers are cut on the way in or out, as with std::plus<int> on int64_t.
template <class Result, class V>
concept FoldResult = std::convertible_to<Result, V> &&
                     (!std::is_arithmetic_v<V> || std::same_as<std::remove_cvref_t<Result>, V> ||
                      std::same_as<std::remove_cvref_t<Result>, decltype(+V())>);

template <class F, class V>
concept FoldOf = (std::same_as<F, Sum> && summable<V>()) || requires(V a) {
  { F()(std::move(a), std::move(a)) } -> FoldResult<V>;
};

[[noreturn]] void fail_sum_overflow(const std::string& key);

}  // namespace tusk::detail
