#include "runner/run_job.h"

#include <fmt/format.h>

#include "base/counter_limits.h"
#include "base/errors.h"
#include "base/log.h"
#include "conf/job_keys.h"
#include "report/counter_summary.h"
#include "report/skew.h"
#include "runner/debug_task.h"
#include "runner/interrupts.h"
#include "runner/job_monitor.h"
#include "runner/local/local_runner.h"
#include "runner/workers/supervise.h"
#include "runner/yarn/yarn_runner.h"
#include "task/skipped_records.h"

namespace tusk {
namespace {

using State = JobRecord::State;

constexpr int kDefaultMaxCounters = 120;

bool runs_on_yarn(const Configuration& conf) {
  const std::string framework = conf.get(kFrameworkKey, "local");
  if (framework != "local" && framework != "yarn") {
    throw Error(
        fmt::format("mapreduce.framework.name is {}, and must be local or yarn", quote(framework)));
  }
  return framework == "yarn";
}

Counters run_tasks(PlannedJob& job, bool on_yarn, JobMonitor& monitor) {
  if (on_yarn) {
    if (job.samples()) job.prepare_workers();
    return run_on_yarn(job.context, job.input.splits, job.side_files, monitor);
  }
  log_info(kJobLog, "Running job: " + job.context.id);
  monitor.set_id(job.context.id);
  job.prepare_workers();
  return run_locally(job.context, job.input.splits, &monitor);
}

}  // namespace

FinishedJob run_job(JobRequest request, std::shared_ptr<JobOutput> job_output) {
  std::optional<DatasetGuard> guard;  // Destroyed after the output has been cleaned up.
  const std::shared_ptr<JobOutput> output = std::move(job_output);
  const int number = request.number;
  const bool on_yarn = runs_on_yarn(request.conf);
  const int max_counters = request.conf.get("mapreduce.job.counters.max", kDefaultMaxCounters);
  PlannedJob job(std::move(request), *output);
  guard.emplace();
  job.stage();
  log_info("input.FileInputFormat",
           fmt::format("Total input files to process : {}", job.input.files));
  log_info("mapreduce.JobSubmitter", fmt::format("number of splits:{}", job.ledger->maps));

  const std::string& id = job.context.id;
  JobMonitor monitor(job.context, job.input.splits, on_yarn);
  Counters counters;
  try {
    counters = run_tasks(job, on_yarn, monitor);
    check_counter_limits(counters, max_counters);
    check_skip_limit(job.conf, counters);
    InterruptGuard::check();
    output->commit();
  } catch (const Interrupted&) {
    monitor.finish(State::kKilled);
    log_info(kJobLog, fmt::format("Job {} failed with state KILLED due to: a signal", id));
    throw;
  } catch (const std::exception& error) {
    const auto* failure = dynamic_cast<const TaskFailure*>(&error);
    if (!on_yarn || failure == nullptr)
      monitor.on_failure({failure != nullptr ? failure->task : "", error.what()});
    const std::string advice = failure != nullptr ? how_to_debug(number, *failure) : "";
    if (failure != nullptr) monitor.add_to_last_failure(advice);
    monitor.finish(State::kFailed);
    log_info(kJobLog, fmt::format("Job {} failed with state FAILED", id));
    if (failure == nullptr) throw;
    throw Error(fmt::format("{}\n{}", error.what(), advice));
  }
  const JobRecord& record = monitor.finish(State::kSucceeded, counters);
  log_info(kJobLog, fmt::format("Job {} completed successfully", id));
  log_info(kJobLog, format_counters(counters));
  if (const std::string skew = describe_skew(record); !skew.empty()) log_warning(kJobLog, skew);
  return {id, std::move(counters), std::move(job.input)};
}

}  // namespace tusk
