// The two kinds of combiner, as the combine table uses them. Each keeps a State per key:
//
//   start(value)               the State of a new key
//   add(state, value, key)     takes in another value; the key is given as its ordered bytes
//   emit(state, key)           writes the State to the shuffle
#pragma once

#include "tusk/detail/folding.h"
#include "tusk/detail/router.h"
#include "tusk/values.h"

namespace tusk::detail {

template <class Plan>
class FoldingCombiner {
  using K = typename Plan::K;
  using V = typename Plan::V;
  using Fold = Folding<typename Plan::Combine, V>;

  /// A sum of integers stays in their own type, which keeps a slot small. What would overflow it is
  /// passed on to the shuffle's wider form.
  static constexpr bool kNarrow = std::same_as<typename Plan::Combine, Sum> && Integer<V>;

 public:
  using State = std::conditional_t<kNarrow, V, typename Fold::State>;

  FoldingCombiner(Task& /*task*/, RecordSink& sink, PlanRouter<Plan>& router)
      : sink_(sink), router_(router) {}

  static State start(const V& value) { return static_cast<State>(Fold::start(value)); }

  [[gnu::always_inline]] void add(State& state, const V& value,
                                  [[maybe_unused]] std::string_view key) {
    if constexpr (!kNarrow) {
      Fold::merge(state, Fold::start(value));
    } else if (V sum{}; !__builtin_add_overflow(state, value, &sum)) [[likely]] {
      state = sum;
    } else {
      emit_overflow(std::exchange(state, value), key);
    }
  }

  [[gnu::always_inline]] void emit(const State& state, std::string_view key_bytes) {
    uint32_t partition = 0;
    if (router_.needed()) {
      DataInput in(key_bytes);
      read_ordered<true>(in, key_);
      partition = router_.by_key(key_);
    }
    sink_.add(
        partition, [&](Buffer& out) { out.append(key_bytes); },
        [&](Buffer& out) { Fold::write(out, state); });
  }

  void finish() {}

 private:
  [[gnu::noinline]] void emit_overflow(State state, std::string_view key) { emit(state, key); }

  RecordSink& sink_;
  PlanRouter<Plan>& router_;
  Borrowed<K> key_{};
};

/// Calls a Reducer on the kept value and the new one, and keeps what it writes. If it writes
/// several values, the others go on to the shuffle.
///
/// The key, the Values and the Context are locals of one flattened function. So for a plain
/// reducer the optimizer removes all three, and what is left is the fold.
template <class Plan>
class PairwiseCombiner {
  using K = typename Plan::K;
  using V = typename Plan::V;
  using Combine = typename Plan::Combine;

 public:
  using State = Kept<V>;

  PairwiseCombiner(Task& task, RecordSink& sink, PlanRouter<Plan>& router)
      : task_(task), sink_(sink), router_(router.needed() ? &router : nullptr) {
    Context<K, V> context(task_, output(nullptr, nullptr));
    combiner_.setup(context);
  }

  static State start(const V& value) { return {value, true}; }

  [[gnu::always_inline]] void add(State& state, const V& value, std::string_view key) {
    if (!state.present) [[unlikely]] {
      state = start(value);
      return;
    }
    const V pair[] = {state.value, value};
    State result{};
    call(key, pair, &result);
    state.value = result.value;
    state.present = result.present;
  }

  /// Every key passes through the combiner, even one that came once.
  void emit(const State& state, std::string_view key) {
    const V last[] = {state.value};
    if (state.present) call(key, last, nullptr);
  }

  void finish() {
    Context<K, V> context(task_, output(nullptr, nullptr));
    combiner_.cleanup(context);
  }

 private:
  [[gnu::always_inline]] Output<K, V> output(const K* key, State* kept) {
    return {.destination = Destination::kCombined,
            .status = &task_.status,
            .records = &sink_,
            .router = router_,
            .own_key = key,
            .same_key = &Plan::same_key,
            .kept = kept};
  }

  [[gnu::always_inline]] void call(std::string_view bytes, std::span<const V> values, State* kept) {
    if constexpr (!String<K>) {
      K key{};
      DataInput in(bytes);
      read_ordered<true>(in, key);
      call_with(key, values, kept);
    } else if (bytes.size() <= TableKey::kMaxShort) {
      K key(bytes.data(), TableKey::kMaxShort);  // A fixed size needs no branches.
      key.erase(bytes.size());
      call_with(key, values, kept);
    } else {
      long_key_ = bytes;
      call_with(long_key_, values, kept);
    }
  }

  [[gnu::always_inline]] void call_with(const K& key, std::span<const V> values, State* kept) {
    Context<K, V> context(task_, output(&key, kept));
    combiner_.detail::template Exactly<Combine>::reduce(key, Values<V>(values), context);
  }

  Task& task_;
  RecordSink& sink_;
  Router<K, V>* router_;
  Combine combiner_{};
  std::string long_key_;
};

}  // namespace tusk::detail
