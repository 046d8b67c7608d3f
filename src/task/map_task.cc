#include "task/map_task.h"

#include <algorithm>

#include "task/sources.h"
#include "task/split_source.h"
#include "task/total_order.h"

namespace tusk {

using detail::Step;

MapTasks::MapTasks(const JobContext& job, detail::TaskStatus& status, OutputFile* store)
    : job_(job),
      task_{.conf = job.conf,
            .status = status,
            .reducers = wants_total_order(job.conf) ? 1 : job.reducers},
      output_(job, task_) {
  task_.tally = &heavy_keys_;
  if (skip_limit(job.conf) > 0) skipped_.emplace(job, task_);
  if (store == nullptr) return;
  writer_ = std::make_unique<SegmentWriter>(job.program, *store, job.budget.block_bytes);
  sort_buffer_ =
      std::make_unique<SortBuffer>(job.program, task_, *writer_, job.budget.sort_bytes,
                                   job.budget.sort_keeps_pages, job.trial.value_or(Trial()));
  if (task_.reducers != job.reducers) sort_buffer_->cut_at(load_cuts(job.conf));
}

void MapTasks::run(std::span<const Split> splits, uint32_t first) {
  if (sort_buffer_) sort_buffer_->start_at_split(first, splits[0].source);
  while (!splits.empty()) {
    const std::span<const Split> task = first_task(splits);
    run_task(task, first);
    first += task.size();
    splits = splits.subspan(task.size());
  }
  // Other workers may map the splits that come next, so a segment must not reach past this one.
  if (sort_buffer_ && !job_.program.uses_table) sort_buffer_->flush();
}

void MapTasks::run_task(std::span<const Split> splits, uint32_t first) {
  const int number = splits[0].task;
  job_.identify(task_.conf, TaskKind::kMap, number);
  TaskLedger::Entry& entry = job_.ledger->of(TaskKind::kMap, number);
  entry.begin();
  const int64_t read_before = task_.counters.get(TaskCounter::kMapInputRecords);
  const uint64_t written_before = task_.status.output_records;
  if (skipped_) skipped_->begin_task(number);

  const int source = splits[0].source;
  auto& format = formats_[source];
  if (!format) format = open_source(job_, source);
  SplitSource input(*format, splits, first, task_,
                    job_.sample_records > 0 ? job_.sample_records : UINT64_MAX);
  if (sort_buffer_) {
    // Made here, so that the setup of a partitioner or combiner sees a task's settings.
    if (!stage_)
      stage_ = job_.program.make_map_stage(task_, *sort_buffer_, job_.budget.table_bytes);
    stage_->run(mapper_of(source), input);
  } else {
    output_.write_part(TaskKind::kMap, number, [&](detail::FileSink& file) {
      job_.program.map_only(task_, mapper_of(source), input, file);
    });
  }
  output_.write_named(TaskKind::kMap, number);
  if (skipped_) skipped_->end_task();
  entry.end(task_.counters.get(TaskCounter::kMapInputRecords) - read_before, total_length(splits),
            task_.status.output_records - written_before);
}

void MapTasks::finish() {
  const auto add = [&](TaskCounter counter, uint64_t amount) {
    task_.counters.at(counter) += static_cast<int64_t>(amount);
  };
  if (stage_) {
    stage_->finish();
    stage_.reset();
    task_.status.begin(Step::kEngine);
    sort_buffer_->flush();
    add(TaskCounter::kMapOutputBytes, task_.status.output_bytes);
    for (const Segment& segment : sort_buffer_->segments()) {
      add(TaskCounter::kMapOutputMaterializedBytes, segment.record_bytes + segment.index_bytes);
    }
    if (job_.program.combine != nullptr) {
      add(TaskCounter::kCombineInputRecords, task_.status.output_records);
      add(TaskCounter::kCombineOutputRecords, writer_->records_written());
    }
    add(TaskCounter::kSpilledRecords, writer_->records_written());
  }
  add(TaskCounter::kMapOutputRecords, task_.status.output_records);
}

std::vector<Segment> MapTasks::segments() const {
  return sort_buffer_ ? sort_buffer_->segments() : std::vector<Segment>();
}

std::span<const Split> first_task(std::span<const Split> splits) {
  return {splits.begin(), std::ranges::find_if(splits, [&](const Split& split) {
            return split.task != splits[0].task;
          })};
}

void declare_map_counters(Counters& counters, int reducers) {
  using enum TaskCounter;
  for (const auto counter :
       {kMapInputRecords, kMapOutputRecords, kSpilledRecords, kBytesRead, kBytesWritten}) {
    counters.at(counter);
  }
  if (reducers == 0) return;
  for (const auto counter : {kMapOutputBytes, kMapOutputMaterializedBytes, kCombineInputRecords,
                             kCombineOutputRecords}) {
    counters.at(counter);
  }
}

}  // namespace tusk
