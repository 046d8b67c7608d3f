#pragma once

#include <memory>

#include "tusk/detail/combine_table.h"
#include "tusk/detail/input_decoding.h"
#include "tusk/detail/lifecycle.h"
#include "tusk/detail/program.h"
#include "tusk/detail/router.h"
#include "tusk/detail/skipping.h"

namespace tusk::detail {

/// Runs a new mapper, and has `feed(mapper, record, context)` give it each record. `begin` runs
/// after its setup.
template <class Map, class Begin, class Feed>
[[gnu::noinline]] void run_mapper_with(
    Task& task, InputSource& input,
    const Output<typename Map::OutputKey, typename Map::OutputValue>& output, Begin begin,
    Feed feed) {
  TaskStatus& status = task.status;
  status.begin(Step::kSetup);
  const auto owner = std::make_unique<Map>();  // Its members may be too large for the stack.
  Map& mapper = *owner;
  typename Map::Context context(task, output);
  run_lifecycle(mapper, context, status, Step::kMap, [&] {
    begin();
    for (auto batch = input.next(); !batch.empty(); batch = input.next()) {
      for (const InputRecord& record : batch) {
        status.begin_record(record.offset);
        feed(mapper, record, context);
      }
    }
  });
}

template <class Map, class K, class V>
void run_mapper(Task& task, InputSource& input, const Output<K, V>& output) {
  Feeder<Map> feeder;
  const auto feed = [&](Map& mapper, const InputRecord& record, Context<K, V>& context) {
    feeder.feed(mapper, input, record, context);
  };
  if (task.skipper == nullptr) return run_mapper_with<Map>(task, input, output, [] {}, feed);

  HeldWrites<K, V> held(*task.skipper, output);
  const auto feed_or_skip = [&](Map& mapper, const InputRecord& record, Context<K, V>& context) {
    try {
      feed(mapper, record, context);
    } catch (const std::exception& error) {
      return held.skip(record, error.what());
    }
    held.accept();
  };
  run_mapper_with<Map>(task, input, held.entrance(), [&] { held.accept(); }, feed_or_skip);
  held.accept();
}

template <class Plan>
void run_mapper_at(size_t mapper, Task& task, InputSource& input,
                   const Output<typename Plan::K, typename Plan::V>& output) {
  Plan::Mappers::visit(
      mapper, [&]<class Map>(std::type_identity<Map>) { run_mapper<Map>(task, input, output); });
}

template <class Plan>
RecordShape input_shape(size_t mapper) {
  RecordShape shape;
  Plan::Mappers::visit(mapper,
                       [&]<class Map>(std::type_identity<Map>) { shape = shape_of<Map>(); });
  return shape;
}

template <class Plan>
void map_only(Task& task, size_t mapper, InputSource& input, FileSink& file) {
  run_mapper_at<Plan>(mapper, task, input,
                      {.destination = Destination::kFile, .status = &task.status, .file = &file});
}

/// Sends map output straight to the sort buffer.
template <class Plan>
class SortingMapStage final : public MapStage {
 public:
  SortingMapStage(Task& task, RecordSink& sink) : task_(task), sink_(sink), router_(task) {}

  void run(size_t mapper, InputSource& input) override {
    run_mapper_at<Plan>(mapper, task_, input,
                        {.destination = Destination::kShuffle,
                         .status = &task_.status,
                         .records = &sink_,
                         .router = router_.needed() ? &router_ : nullptr});
  }

  void finish() override {}

 private:
  Task& task_;
  RecordSink& sink_;
  PlanRouter<Plan> router_;
};

/// Sends map output through the combine table.
template <class Plan>
class CombiningMapStage final : public MapStage {
 public:
  CombiningMapStage(Task& task, RecordSink& sink, size_t table_bytes)
      : task_(task), router_(task), table_(task, sink, router_, table_bytes) {}

  void run(size_t mapper, InputSource& input) override {
    run_mapper_at<Plan>(
        mapper, task_, input,
        {.destination = Destination::kTable, .status = &task_.status, .batch = &table_});
    table_.drain();
  }

  void finish() override { table_.finish(); }

 private:
  Task& task_;
  PlanRouter<Plan> router_;
  CombineTable<Plan> table_;
};

template <class Plan>
std::unique_ptr<MapStage> make_map_stage(Task& task, RecordSink& sink, size_t table_bytes) {
  if constexpr (Plan::uses_table()) {
    if (table_bytes > 0) return std::make_unique<CombiningMapStage<Plan>>(task, sink, table_bytes);
  }
  return std::make_unique<SortingMapStage<Plan>>(task, sink);
}

}  // namespace tusk::detail
