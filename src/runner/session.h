#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "runner/debug_task.h"
#include "runner/run_job.h"
#include "runner/stand_ins.h"

namespace tusk {

/// Runs the jobs of one command line.
///
/// Under `--check` or TUSK_DEBUG_TASK it only rehearses them: they run on this machine and write to
/// temporary stand-ins for their outputs, which later jobs read in their place.
class Session {
 public:
  struct Options {
    bool overwrite = false;
    bool check = false;
  };

  explicit Session(Options options) : options_(options), debug_(debug_target()) {}

  /// Throws Error if a job could not write to `path`. Returns where its datasets should go.
  std::string check_output(const Configuration& conf, const std::string& path) const;

  FinishedJob run(JobRequest request, const std::string& output);

  /// Runs a job into `output`, which it sets to a new temporary one.
  FinishedJob compute(JobRequest request, std::shared_ptr<JobOutput>& output);

  bool rehearses() const { return options_.check || debug_; }

  /// Empty unless it rehearses.
  StandIns& stand_ins() { return stand_ins_; }

 private:
  FinishedJob dispatch(JobRequest request, std::shared_ptr<JobOutput> output);
  FinishedJob rehearse(JobRequest request, std::shared_ptr<JobOutput> output);
  void read_from_stand_ins(JobRequest& request) const;

  const Options options_;
  const std::optional<DebugTarget> debug_;
  int jobs_ = 0;
  StandIns stand_ins_;
  std::set<std::string> checked_programs_;
};

}  // namespace tusk
