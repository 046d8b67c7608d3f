// Runs reducers, and combiners on sorted records.
#pragma once

#include <memory>

#include "tusk/detail/group_reader.h"
#include "tusk/detail/lifecycle.h"
#include "tusk/detail/plan.h"

namespace tusk::detail {

/// Folds each group and calls `emit(key, state)` with its last key. Records hold the fold's States
/// if `kPartial`, and plain values if not.
template <class K, class V, class F, bool kPartial, class Emit>
void fold_groups(RecordSource& source, TaskStatus& status, Emit emit) {
  using Fold = Folding<F, V>;
  Borrowed<K> key{};
  typename Fold::State total{}, part{};
  bool first = true;
  for (auto batch = source.next(); !batch.empty(); batch = source.next()) {
    for (const Record& record : batch) {
      const auto read = [&](typename Fold::State& state) TUSK_INLINE {
        DataInput in = KeyCodec<K>::skip(record, key);
        if constexpr (kPartial) {
          Fold::read(in, state);
        } else {
          state = Fold::start(in.read<V>());
        }
      };
      if (first) {
        if constexpr (!std::same_as<F, Sum>) status.begin_group(record);
        read(total);
      } else {
        read(part);
        Fold::merge(total, std::move(part));
      }
      first = record.ends == Ends::kGroup;
      if (first) {
        KeyCodec<K>::read(record, key);
        emit(key, total);
      }
    }
  }
}

/// A fold as a Reducer, for when the combiner is something else.
template <class K, class V, class F>
struct FoldReducer : Reducer<K, V> {
  void reduce(const K& key, Values<V> values, Context<K, V>& context) override {
    using Fold = Folding<F, V>;
    auto next = values.begin();
    auto total = Fold::start(*next);
    while (++next != values.end()) Fold::merge(total, Fold::start(*next));
    V value{};
    if (!Fold::finish(std::move(total), value)) fail_sum_overflow(describe(key));
    context.write(key, value);
  }
};

template <class Plan>
void combine_sorted(Task& task, RecordSource& source, RecordSink& sink) {
  using K = typename Plan::K;
  using V = typename Plan::V;
  using Combine = typename Plan::Combine;
  if constexpr (Fold<Combine>) {
    fold_groups<K, V, Combine, false>(source, task.status, [&](View<K> key, const auto& state) {
      KeyCodec<K>::add_written(sink, key,
                               [&](Buffer& out) { Folding<Combine, V>::write(out, state); });
    });
  } else {
    GroupReader<K, V, void, !Plan::kEqualKeysAreIdentical> groups(source, task.status);
    Output<K, V> output{.destination = Destination::kCombined,
                        .status = &task.status,
                        .records = &sink,
                        .same_key = &Plan::same_key};
    Context<K, V> keyless(task, output);
    output.own_key = &groups.key();
    Context<K, V> context(task, output);
    const auto owner = std::make_unique<Combine>();
    Combine& combiner = *owner;
    combiner.setup(keyless);
    while (groups.next_group())
      combiner.detail::template Exactly<Combine>::reduce(groups.key(), groups.values(), context);
    combiner.cleanup(keyless);
  }
}

template <class Plan, class Reduce>
void run_reducer(Task& task, RecordSource& source, FileSink& file) {
  using FoldedBy = std::conditional_t<Fold<typename Plan::Combine>, typename Plan::Combine, void>;
  constexpr bool kKeysVary = Plan::kGroups || !Plan::kEqualKeysAreIdentical;
  GroupReader<typename Plan::K, typename Plan::V, FoldedBy, kKeysVary> groups(source, task.status);
  task.status.begin(Step::kSetup);
  const auto owner = std::make_unique<Reduce>();
  Reduce& reducer = *owner;
  typename Reduce::Context context(
      task, {.destination = Destination::kFile, .status = &task.status, .file = &file});
  run_lifecycle(reducer, context, task.status, Step::kReduce, [&] {
    while (groups.next_group())
      reducer.detail::template Exactly<Reduce>::reduce(groups.key(), groups.values(), context);
  });
}

template <class K, class V>
[[gnu::flatten]] void write_all(RecordSource& source, TaskStatus& status, FileSink& file) {
  Borrowed<K> key{};
  Borrowed<V> value{};
  for (auto batch = source.next(); !batch.empty(); batch = source.next()) {
    for (const Record& record : batch) {
      KeyCodec<K>::read(record, key).read(value);
      write_record<K, V>(file, key, value);
    }
    status.output_records += batch.size();
  }
}

template <class Plan>
void reduce(Task& task, RecordSource& source, FileSink& file) {
  using K = typename Plan::K;
  using V = typename Plan::V;
  using Reduce = typename Plan::Reduce;
  if constexpr (std::is_void_v<Reduce>) {
    write_all<K, V>(source, task.status, file);
  } else if constexpr (!Fold<Reduce>) {
    run_reducer<Plan, Reduce>(task, source, file);
  } else if constexpr (!std::same_as<Reduce, typename Plan::Combine>) {
    run_reducer<Plan, FoldReducer<K, V, Reduce>>(task, source, file);
  } else {
    V value{};
    if constexpr (!std::same_as<Reduce, Sum>) task.status.begin(Step::kReduce);
    fold_groups<K, V, Reduce, true>(source, task.status, [&](View<K> key, auto& state) {
      if (!Folding<Reduce, V>::finish(std::move(state), value)) fail_sum_overflow(describe(key));
      ++task.status.output_records;
      write_record<K, V>(file, key, value);
    });
    task.status.begin(Step::kEngine);
  }
}

}  // namespace tusk::detail
