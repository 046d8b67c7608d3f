#pragma once

#include <memory>
#include <string>
#include <vector>

#include "format/splits.h"
#include "runner/job_output.h"
#include "runner/side_files.h"
#include "task/job_context.h"
#include "tusk/detail/input_spec.h"

namespace tusk {

/// A job with all its settings resolved.
struct JobRequest {
  const detail::Program& program;
  Configuration conf;
  std::vector<detail::InputSpec> inputs;
  /// Files and directories that the inputs came from, which the output must not replace either.
  std::vector<std::string> earlier_inputs{};
  int number = 1;  ///< Its place among the driver's jobs.
};

/// A job whose settings and inputs have been checked, ready for any way of running it.
class PlannedJob {
 public:
  /// Throws Error for what is wrong with the request. Creates nothing. `output` must outlive it.
  PlannedJob(JobRequest request, JobOutput& output);
  PlannedJob(const PlannedJob&) = delete;
  PlannedJob& operator=(const PlannedJob&) = delete;

  /// Stages the output, and completes the context.
  void stage();

  /// Whether mappers run on a sample first, to pick the cuts of a total order.
  bool samples() const;

  /// Lays out the side files for workers on this machine, and picks those cuts. With
  /// `sample_here`, maps the sample in this process, for a debugger.
  void prepare_workers(bool sample_here = false);

  Configuration conf;
  std::vector<InputSet> sets;
  InputPlan input;
  std::vector<SideFile> side_files;
  std::unique_ptr<TaskLedger> ledger;
  JobContext context;

 private:
  JobOutput& output_;
  std::shared_ptr<JobOutput> working_directory_;
};

}  // namespace tusk
