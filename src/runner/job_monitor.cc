#include "runner/job_monitor.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/history.h"
#include "runner/heavy_key_list.h"
#include "task/map_task.h"

namespace tusk {
namespace {

constexpr size_t kLogBytes = 256 * 1024;

/// A job that ends sooner is saved only once.
constexpr int64_t kFirstSaveMs = 200;
constexpr int64_t kSaveIntervalMs = 1000;

/// A save costs a few microseconds for each task, and should take a small share of the time.
constexpr int64_t kTasksPerMs = 5;

/// More records of maps would show nothing more, and would crowd other jobs out of the history.
constexpr int kMapRecords = 5000;

/// Adds `next` to `run` if that has room, and both have finished, one after the other.
bool extend(TaskRecord& run, const TaskRecord& next, int room) {
  if (run.count >= room || run.finished == 0 || next.finished == 0 || next.started < run.finished) {
    return false;
  }
  run.finished = next.finished;
  run.input_records += next.input_records;
  run.input_bytes += next.input_bytes;
  run.output_records += next.output_records;
  ++run.count;
  return true;
}

TaskRecord record_of(const TaskLedger& ledger, TaskKind kind, int number) {
  const TaskLedger::Entry& entry = ledger.of(kind, number);
  return {kind == TaskKind::kMap, number,
          entry.started,          entry.finished,
          entry.input_records,    entry.input_bytes,
          entry.output_records};
}

}  // namespace

std::vector<TaskRecord> task_records(const TaskLedger& ledger, std::span<const Split> splits) {
  const int maps_per_record = (ledger.maps + kMapRecords - 1) / kMapRecords;
  std::vector<TaskRecord> tasks;
  for (; !splits.empty(); splits = splits.subspan(first_task(splits).size())) {
    const Split& split = splits.front();
    TaskRecord map = record_of(ledger, TaskKind::kMap, split.task);
    if (map.started == 0 || (!tasks.empty() && extend(tasks.back(), map, maps_per_record)))
      continue;
    map.input = fmt::format("{}:{}+{}", split.path, split.start, split.length);
    tasks.push_back(std::move(map));
  }
  for (int number = 0; number < ledger.reducers; ++number) {
    TaskRecord reducer = record_of(ledger, TaskKind::kReduce, number);
    if (reducer.started != 0) tasks.push_back(std::move(reducer));
  }
  return tasks;
}

JobMonitor::JobMonitor(const JobContext& job, std::span<const Split> splits, bool on_yarn)
    : job_(job), splits_(splits) {
  record_.name = job.conf.get("mapreduce.job.name", "");
  record_.on_yarn = on_yarn;
  record_.combines = job.program.combine != nullptr;
  record_.maps = job.ledger->maps;
  record_.reducers = job.reducers;
  record_.settings = job.conf;
}

void JobMonitor::set_id(const std::string& id, const std::string& tracking_url) {
  if (!record_.id.empty()) finish(JobRecord::State::kFailed);
  record_.id = id;
  record_.tracking_url = tracking_url;
  record_.state = JobRecord::State::kRunning;
  record_.failures.clear();
  record_.started = now_in_ms();
  record_.finished = 0;
  saved_at_ = record_.started - kSaveIntervalMs + kFirstSaveMs;
}

void JobMonitor::on_progress(const Progress& progress) {
  record_.map_progress = progress.map;
  record_.reduce_progress = progress.reduce;
  const int64_t interval =
      std::max(kSaveIntervalMs, static_cast<int64_t>(record_.tasks.size()) / kTasksPerMs);
  if (now_in_ms() - saved_at_ >= interval) save();
}

void JobMonitor::on_output(std::string_view lines) {
  std::string& log = record_.log;
  log += lines;
  // Whole lines go, since the rest of a secret that was cut in two could not be masked.
  if (log.size() > kLogBytes) log.erase(0, log.find('\n', log.size() - kLogBytes / 2));
}

void JobMonitor::add_to_last_failure(std::string_view lines) {
  if (!record_.failures.empty()) record_.failures.back().cause.append("\n").append(lines);
}

void JobMonitor::set_heavy_keys(const KeySummary& summary) {
  record_.heavy_keys = list_heavy_keys(job_, summary);
}

void JobMonitor::add_tasks(std::span<const TaskRecord> tasks) {
  record_.tasks.insert(record_.tasks.end(), tasks.begin(), tasks.end());
}

const JobRecord& JobMonitor::finish(JobRecord::State state, const Counters& counters) {
  record_.state = state;
  record_.counters = counters;
  record_.finished = now_in_ms();
  save();
  return record_;
}

void JobMonitor::save() {
  if (!record_.on_yarn) record_.tasks = task_records(*job_.ledger, splits_);
  if (!record_.id.empty()) save_to_history(record_);
  saved_at_ = now_in_ms();
}

}  // namespace tusk
