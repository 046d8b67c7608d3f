#include "runner/local/local_runner.h"

#include <algorithm>
#include <memory>
#include <numeric>

#include "base/counter_groups.h"
#include "fs/path.h"
#include "runner/local/console.h"
#include "runner/phases/phases.h"
#include "runner/silent_observer.h"
#include "task/total_order.h"

namespace tusk {
namespace {

/// Adds to a file system counter, such as HDFS_BYTES_READ, of the scheme of `path`.
void count_io(Counters& counters, std::string_view path, std::string_view name, uint64_t bytes) {
  const std::optional<Uri> uri = parse_uri(path);
  std::string scheme(uri ? uri->scheme : "file");
  std::ranges::transform(scheme, scheme.begin(), [](unsigned char c) { return std::toupper(c); });
  counters.at(counter_groups::kFileSystem, scheme.append(name)) += static_cast<int64_t>(bytes);
}

}  // namespace

Counters run_locally(const JobContext& job, std::span<const Split> splits, JobMonitor* monitor) {
  std::unique_ptr<PhaseObserver> observer = std::make_unique<SilentObserver>();
  if (monitor != nullptr) observer = std::make_unique<Console>(*monitor);
  Phases phases(job, *observer);
  phases.map(splits);
  if (job.reducers > 0) {
    std::vector<int> partitions(job.reducers);
    std::iota(partitions.begin(), partitions.end(), 0);
    phases.reduce(std::move(partitions));
  }

  if (monitor != nullptr) monitor->set_heavy_keys(phases.heavy_keys());
  Counters counters = phases.counters();
  if (job.reducers > 0) {
    counters.at(TaskCounter::kReduceShuffleBytes) =
        counters.get(TaskCounter::kMapOutputMaterializedBytes);
  }
  count_io(counters, "/", "_BYTES_READ", phases.spilled_bytes());
  count_io(counters, "/", "_BYTES_WRITTEN", phases.spilled_bytes());
  for (const Split& split : splits) {
    if (!split.path.empty()) count_io(counters, split.path, "_BYTES_READ", split.length);
  }
  count_io(counters, job.output_directory, "_BYTES_WRITTEN",
           counters.get(TaskCounter::kBytesWritten));
  return counters;
}

std::string sample_cuts(const JobContext& job, std::span<const Split> splits,
                        bool in_this_process) {
  constexpr uint64_t kSampleRecords = 128 * 1024;
  TaskLedger ledger(task_count(splits), 1);
  JobContext sample_job = job;
  sample_job.ledger = &ledger;
  sample_job.reducers = 1;
  sample_job.sample_records = kSampleRecords / std::max<size_t>(splits.size(), 1) + 1;
  SilentObserver silent;
  Phases phases(sample_job, silent);
  if (in_this_process) {
    phases.stay_in_this_process();
    sample_job.budget.resident_bytes = 0;
  }
  phases.map(splits);
  return phases.with_map_output([&](const MapOutput& sample, detail::TaskStatus&) {
    return pick_cuts(sample_job, job.reducers, sample.partition(0), sample.stores());
  });
}

}  // namespace tusk
