// What is known of a job, while it runs and afterwards. Times are milliseconds since 1970.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tusk/configuration.h"
#include "tusk/counters.h"

namespace tusk {

struct TaskRecord {
  bool is_map = false;
  int number = 0;
  int64_t started = 0;
  int64_t finished = 0;  ///< 0 while it runs, and if it failed.
  uint64_t input_records = 0;
  uint64_t input_bytes = 0;  ///< For a reducer, of its share of the shuffle.
  uint64_t output_records = 0;
  std::string input{};  ///< For a map, `path:start+length`.
  /// Maps that ran in a row may share a record, with the number and input of the first.
  int count = 1;
};

struct HeavyKey {
  std::string text;      ///< Any bytes; the start of a long key.
  uint64_t records = 0;  ///< That the mappers wrote, before any combining.
  bool exact = true;     ///< If not, `records` is a lower bound.
  int reducer = -1;      ///< -1 if it is not known.
};

struct FailureRecord {
  std::string attempt;  ///< Empty if no task is to blame.
  std::string cause;
};

struct JobRecord {
  enum class State { kRunning, kSucceeded, kFailed, kKilled };

  std::string id;
  std::string name;
  State state = State::kRunning;
  bool on_yarn = false;
  bool combines = false;     ///< Map output is combined, so a heavy key need not load its reducer.
  std::string tracking_url;  ///< On YARN.
  int64_t started = 0;
  int64_t finished = 0;
  double map_progress = 0;  ///< From 0 to 1.
  double reduce_progress = 0;
  int maps = 0;
  int reducers = 0;
  std::vector<TaskRecord> tasks;     ///< Those that have started. On YARN, known only at the end.
  std::vector<HeavyKey> heavy_keys;  ///< At most ten, heaviest first, known at the end.
  Counters counters;                 ///< Known at the end.
  Configuration settings;            ///< All that was set, secrets included.
  std::vector<FailureRecord> failures;
  std::string log;  ///< The end of what a local job's tasks printed, on both streams.
};

}  // namespace tusk
