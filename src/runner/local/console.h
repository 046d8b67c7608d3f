#pragma once

#include <cstdint>

#include "report/progress.h"
#include "runner/job_monitor.h"
#include "runner/phases/phases.h"

namespace tusk {

/// Shows a local job's progress, and what its tasks print.
class Console final : public PhaseObserver {
 public:
  explicit Console(JobMonitor& monitor) : monitor_(monitor) {}

  void begin_phase(TaskKind phase, uint64_t total_bytes) override;
  void end_phase() override;

  void on_progress(uint64_t bytes_done) override;
  void on_output(int descriptor, std::string_view lines) override;

 private:
  void show();

  JobMonitor& monitor_;
  ProgressDisplay display_;
  Progress progress_;
  double* fraction_ = nullptr;  ///< Of the current phase, if there is one.
  uint64_t total_bytes_ = 0;
};

}  // namespace tusk
