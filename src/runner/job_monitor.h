#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "format/splits.h"
#include "report/job_record.h"
#include "report/progress.h"
#include "shuffle/heavy_keys.h"
#include "task/job_context.h"

namespace tusk {

/// The tasks of `ledger` that have started. `splits` name the inputs of the maps. Among
/// many thousands of maps, neighbours share a record.
std::vector<TaskRecord> task_records(const TaskLedger& ledger, std::span<const Split> splits);

/// Keeps a job's record, and saves it to the history as the job goes on. Nothing is saved until
/// the job has its id.
class JobMonitor {
 public:
  /// The arguments must outlive it.
  JobMonitor(const JobContext& job, std::span<const Split> splits, bool on_yarn);

  /// Starts the record anew if Hadoop has been given the job again.
  void set_id(const std::string& id, const std::string& tracking_url = "");

  void on_progress(const Progress& progress);
  void on_output(std::string_view lines);
  void on_failure(FailureRecord failure) { record_.failures.push_back(std::move(failure)); }
  void add_to_last_failure(std::string_view lines);
  void set_heavy_keys(const KeySummary& summary);

  /// For tasks that ran elsewhere.
  void add_tasks(std::span<const TaskRecord> tasks);

  const JobRecord& finish(JobRecord::State state, const Counters& counters = {});

 private:
  void save();

  const JobContext& job_;
  std::span<const Split> splits_;
  JobRecord record_;
  int64_t saved_at_ = 0;
};

}  // namespace tusk
