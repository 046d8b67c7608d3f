#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "format/splits.h"
#include "runner/phases/bundles.h"
#include "runner/phases/map_output.h"
#include "runner/workers/message.h"
#include "runner/workers/worker_pool.h"
#include "shuffle/heavy_keys.h"
#include "task/job_context.h"

namespace tusk {

/// Is told how a run's phases get on.
class PhaseObserver : public WorkerObserver {
 public:
  virtual void begin_phase(TaskKind phase, uint64_t total_bytes) = 0;
  virtual void end_phase() = 0;
};

/// Runs the phases of a job in worker processes on this machine: all its tasks in a local run, and
/// one in a cluster's container.
///
/// Each phase forks fresh workers. Those that have mapped stay alive, idle, because later ones read
/// the map output from their memory. A failed task is thrown as a TaskFailure that explains it.
class Phases {
 public:
  Phases(const JobContext& job, PhaseObserver& observer);

  void map(std::span<const Split> splits);

  /// In place of `map`, takes what was mapped elsewhere.
  void adopt(std::unique_ptr<MapOutput> output) { output_ = std::move(output); }

  void reduce(std::vector<int> partitions);

  /// Calls `use` in a worker, once each partition is few enough segments for one merge.
  std::string with_map_output(
      const std::function<std::string(const MapOutput&, detail::TaskStatus&)>& use);

  /// From now on, does the work of workers itself, one after another. For a debugger.
  void stay_in_this_process() { in_this_process_ = true; }

  const KeySummary& heavy_keys() const { return heavy_keys_; }
  const Counters& counters() const { return counters_; }

  /// What was written to scratch files, and so is read back once.
  uint64_t spilled_bytes() const { return spilled_bytes_; }

 private:
  std::vector<std::string> run(TaskKind kind, size_t count, const WorkerPool::Body& body,
                               WorkerPool::Afterwards afterwards = WorkerPool::Afterwards::kEnd);
  size_t workers_for(size_t pieces) const;
  std::vector<WrittenSegments> add_reports(const std::vector<std::string>& reports);
  void bound_fan_in();
  void merge_pass();

  const JobContext& job_;
  PhaseObserver& observer_;
  const Codec* const codec_;
  MapPlan plan_;
  Counters counters_;
  KeySummary heavy_keys_;
  uint64_t spilled_bytes_ = 0;
  bool in_this_process_ = false;
  std::unique_ptr<MapOutput> output_;
  WorkerPool pool_;
};

}  // namespace tusk
