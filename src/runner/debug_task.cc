#include "runner/debug_task.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/environment.h"
#include "base/errors.h"
#include "base/log.h"
#include "base/process.h"
#include "base/shell_word.h"
#include "runner/silent_observer.h"
#include "task/map_task.h"
#include "tusk/split.h"

namespace tusk {
namespace {

constexpr std::string_view kAll = "all";

}  // namespace

std::optional<DebugTarget> debug_target() {
  const std::string value = environment_variable(kDebugVariable);
  if (value.empty()) return std::nullopt;
  try {
    const auto [job, letter, task] = parse<std::tuple<int, char, std::string_view>>(value, '_');
    if (letter != 'm' && letter != 'r') throw ParseError("expected m or r");
    if (letter == 'm' && task == kAll) return DebugTarget{job, TaskKind::kMap, std::nullopt};
    return DebugTarget{job, letter == 'm' ? TaskKind::kMap : TaskKind::kReduce, parse<int>(task)};
  } catch (const ParseError&) {
    throw Error(fmt::format("{} is {}; it must be like 1_m_000003: a job, m or r, and a task",
                            kDebugVariable, quote(value)));
  }
}

std::string how_to_debug(int job, const TaskFailure& failure) {
  const Fields id = fields(failure.task, '_');
  const bool all = failure.involves_other_maps;
  std::string command = fmt::format(
      "To debug {}, in one process:\n  {}={}_{}_{} gdb -q -ex 'catch throw' -ex run --args {}",
      all ? "the maps" : "just this task", kDebugVariable, job, id[3], all ? kAll : id[4],
      shell_word(own_path()));
  std::ifstream words("/proc/self/cmdline");
  std::string word;
  for (std::getline(words, word, '\0'); std::getline(words, word, '\0');)
    command += ' ' + shell_word(word);
  return command;
}

void debug_task(PlannedJob& job, const DebugTarget& target) {
  const bool is_map = target.kind == TaskKind::kMap;
  const std::optional<int> number = target.number;
  const std::string id = number ? job.context.task_id(target.kind, *number) : "the maps";
  // A mapper may have failed as early as on the sample for a total order.
  job.prepare_workers(/*sample_here=*/is_map);
  if (number && (*number < 0 || *number >= (is_map ? job.ledger->maps : job.ledger->reducers))) {
    throw Error(fmt::format("{} names {}, which this job does not have", kDebugVariable, id));
  }
  SilentObserver silent;
  Phases phases(job.context, silent);
  const std::span<const Split> splits = job.input.splits;
  if (!is_map) phases.map(splits);
  log_info("tusk", fmt::format("Running only {}, in this process; no output is kept", id));
  phases.stay_in_this_process();
  if (is_map) job.context.budget.resident_bytes = 0;
  if (!number) {
    phases.map(splits);
  } else if (is_map) {
    phases.map(first_task({std::ranges::find(splits, *number, &Split::task), splits.end()}));
  } else {
    phases.reduce({*number});
  }
  log_info("tusk", id + " succeeded");
}

}  // namespace tusk
