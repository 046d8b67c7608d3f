#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fs/file_systems.h"
#include "shuffle/trial.h"
#include "task/budget.h"
#include "task/task_ledger.h"
#include "tusk/configuration.h"
#include "tusk/detail/program.h"

namespace tusk {

/// What every task of a job needs, under any runner.
struct JobContext {
  const detail::Program& program;
  const Configuration& conf;
  FileSystems& file_systems;
  TaskLedger* ledger;
  std::string id;  ///< Such as job_local123_0001.
  int reducers;
  Budget budget;
  std::string output_directory;     ///< Where tasks create their files.
  std::string spill_directory;      ///< Local.
  std::string working_directory{};  ///< Of the workers; empty for that of this process.
  bool identified = false;          ///< `conf` already says which task this is, as Hadoop's does.
  /// If not 0, this run only samples the map output: of this many records from each map.
  uint64_t sample_records = 0;
  std::optional<Trial> trial{};

  /// Whether it only samples for a total order, and so must leave no file.
  bool picks_cuts() const { return sample_records > 0 && !trial; }

  std::string task_id(TaskKind kind, int number) const;

  /// What the names of part files start with.
  std::string base_name() const;

  /// The path of a task's file, without an extension.
  std::string file_path(std::string_view name, TaskKind kind, int number) const;

  /// Of the records in the part files.
  const detail::RecordTypes& output_types() const;
  detail::Layout layout() const;

  /// Gives `task_conf` the settings that say which task it belongs to.
  void identify(Configuration& task_conf, TaskKind kind, int number) const;
};

bool wants_total_order(const Configuration& conf);

/// `mapreduce.job.reduces`. Throws Error if the program cannot run with that many.
int reducer_count(const Configuration& conf, const detail::Program& program);

}  // namespace tusk
