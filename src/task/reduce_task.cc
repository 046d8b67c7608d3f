#include "task/reduce_task.h"

#include <algorithm>

#include "base/errors.h"
#include "shuffle/group_marker.h"
#include "shuffle/merger.h"
#include "shuffle/range_planner.h"
#include "task/file_format.h"
#include "task/task_output.h"

namespace tusk {
namespace {

using detail::Record;
using detail::Step;

/// A range reads about two blocks too many from each segment, so it should hold several of each.
constexpr size_t kBlocksPerSlice = 8;

/// With fewer, some workers would idle while others finish.
constexpr uint64_t kRangesPerWorker = 4;

/// Feeds a reducer, and keeps the task's progress.
class ReducerSource final : public detail::RecordSource {
 public:
  ReducerSource(detail::RecordSource& marked, detail::TaskStatus& status)
      : marked_(marked), status_(status) {}

  std::span<Record> next() override {
    std::span<Record> batch;
    status_.interlude(Step::kEngine, [&] { batch = marked_.next(); });
    uint64_t bytes = 0;
    for (const Record& record : batch) bytes += record.size();
    status_.bytes_done += bytes;
    return batch;
  }

 private:
  detail::RecordSource& marked_;
  detail::TaskStatus& status_;
};

/// Each file of a named output has one writer, which a shared partition does not.
class NoNamedOutputs final : public detail::NamedSinks {
  detail::FileSink& select(std::string_view /*name*/,
                           const detail::RecordTypes& /*types*/) override {
    abandon_task(
        "a reducer that is declared `parallel` cannot call write_to; drop the declaration");
  }
};

/// A range should come to half of `room`, since neither it nor its output is of a known size.
uint64_t range_bytes_for(const Budget& budget, std::span<const Segment> segments, size_t room) {
  const uint64_t efficient = kBlocksPerSlice * budget.block_bytes * segments.size();
  const uint64_t even = record_bytes(segments) / (kRangesPerWorker * budget.workers);
  return std::min<uint64_t>(std::max<uint64_t>(budget.range_bytes, std::min(efficient, even)),
                            room / 2 + 1);
}

/// The means to merge a partition, range by range.
struct RangeMerge {
  RangeMerge(const JobContext& job, std::span<const Segment> segments, const Stores& stores,
             size_t room)
      : planner(job.program, segments, stores, range_bytes_for(job.budget, segments, room),
                job.budget.merge_bytes / 4),
        merger(job.program.order, job.budget.merge_bytes) {}

  RangePlanner planner;
  Merger merger;
};

/// One worker's part in a reduce task, and its accounts.
class Reduction {
 public:
  Reduction(const JobContext& job, detail::TaskStatus& status, int partition)
      : task{.conf = job.conf, .status = status, .reducers = job.reducers},
        program_(job.program),
        heavy_keys_(partition),
        entry_(job.ledger->of(TaskKind::kReduce, partition)) {
    job.identify(task.conf, TaskKind::kReduce, partition);
    status.task = partition;
    if (program_.combine == nullptr) task.tally = &heavy_keys_;
    entry_.begin();
  }

  /// Runs a new reducer, on some or all of the planner's ranges.
  void reduce(const RangePlanner& planner, detail::RecordSource& sorted, detail::FileSink& file) {
    if (program_.stateless_reduce) task.named = &no_named_outputs_;
    GroupMarker marker(sorted, program_, program_.same_group, task.tally);
    marker.start_after(planner.least());
    ReducerSource source(marker, task.status);
    program_.reduce(task, source, file);
    add(TaskCounter::kReduceInputRecords, marker.records());
    add(TaskCounter::kReduceInputGroups, marker.groups());
  }

  ReduceResult finish() {
    add(TaskCounter::kReduceOutputRecords, task.status.output_records);
    heavy_keys_.end_round();
    entry_.end(task.counters.get(TaskCounter::kReduceInputRecords), task.status.bytes_done,
               task.status.output_records);
    return {std::move(task.counters), heavy_keys_.summary()};
  }

  detail::Task task;

 private:
  void add(TaskCounter counter, uint64_t amount) {
    task.counters.at(counter) += static_cast<int64_t>(amount);
  }

  const detail::Program& program_;
  HeavyKeys heavy_keys_;
  TaskLedger::Entry& entry_;
  NoNamedOutputs no_named_outputs_;
};

}  // namespace

// A shared file is made before its first record, so it cannot be lazy.
bool can_share_partition(const JobContext& job) {
  return job.program.stateless_reduce && job.program.groups_are_ranges && !is_lazy(job.conf) &&
         job.layout() != detail::Layout::kCustom && !discards_output(job.conf);
}

ReduceResult run_reduce(const JobContext& job, detail::TaskStatus& status, const ReduceInput& input,
                        const Relay* relay) {
  Reduction reduction(job, status, input.partition);
  TaskOutput output(job, reduction.task);
  RangeMerge merge(job, input.segments, input.stores,
                   relay != nullptr ? relay->slot_bytes() : SIZE_MAX);
  RangeSource source(merge.planner, merge.merger, relay, status);
  output.write_part(TaskKind::kReduce, input.partition,
                    [&](detail::FileSink& file) { reduction.reduce(merge.planner, source, file); });
  source.finish();
  output.write_named(TaskKind::kReduce, input.partition);
  return reduction.finish();
}

void help_reduce(const JobContext& job, detail::TaskStatus& status, const ReduceInput& input,
                 const Relay& relay) {
  status.task = input.partition;
  RangeMerge merge(job, input.segments, input.stores, relay.slot_bytes());
  relay.help(merge.planner, merge.merger, status);
}

ReduceResult share_reduce(const JobContext& job, detail::TaskStatus& status,
                          const ReduceInput& input, PartFile& file) {
  Reduction reduction(job, status, input.partition);
  PartWriter writer(reduction.task, job.budget.text_bytes);
  writer.layout = job.layout();
  auto [planner, merger] = RangeMerge(job, input.segments, input.stores, job.budget.text_bytes);
  Turns& turns = file.shared().writing;
  uint32_t mine = turns.claim();
  for (uint32_t piece = 0; planner.next(); ++piece) {
    if (piece != mine) continue;
    writer.begin_piece(file, piece);
    merger.open(planner.find_slices(), planner.shared_bytes());
    reduction.reduce(planner, merger, writer);
    writer.end_piece(planner.is_last());
    mine = turns.claim();
  }
  return reduction.finish();
}

Segment merge_segments(const JobContext& job, detail::TaskStatus& status,
                       std::span<const Segment> segments, const Stores& stores,
                       SegmentWriter& writer) {
  RangeMerge merge(job, segments, stores, SIZE_MAX);
  RangeSource source(merge.planner, merge.merger, nullptr, status);
  for (auto batch = source.next(); !batch.empty(); batch = source.next()) {
    writer.append(batch);
    ++status.heartbeats;
  }
  Segment merged = writer.end_segment();
  writer.flush();
  merged.partition = segments.front().partition;
  merged.order = segments.front().order;
  return merged;
}

}  // namespace tusk
