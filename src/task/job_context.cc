#include "task/job_context.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "conf/job_keys.h"
#include "format/input_keys.h"
#include "task/file_format.h"
#include "tusk/error.h"

namespace tusk {
namespace {

/// Hadoop's own largest jobs have a few tens of thousands.
constexpr int kMaxReducers = 100'000;

char letter(TaskKind kind) { return kind == TaskKind::kMap ? 'm' : 'r'; }

}  // namespace

std::string JobContext::task_id(TaskKind kind, int number) const {
  if (identified) return conf.get("mapreduce.task.id");
  return fmt::format("task{}_{}_{:06}", id.substr(id.find('_')), letter(kind), number);
}

std::string JobContext::base_name() const {
  std::string base = conf.get(kBaseNameKey, "part");
  if (base.find('/') != std::string::npos) {
    throw Error(fmt::format("mapreduce.output.basename is {}, and must not hold a /", quote(base)));
  }
  return base;
}

std::string JobContext::file_path(std::string_view name, TaskKind kind, int number) const {
  if (conf.get(kOldApiKey, false))
    return fmt::format("{}/{}-{:05}", output_directory, name, number);
  return fmt::format("{}/{}-{}-{:05}", output_directory, name, letter(kind), number);
}

const detail::RecordTypes& JobContext::output_types() const {
  return reducers == 0 ? *program.map_output : *program.reduce_output;
}

detail::Layout JobContext::layout() const { return part_layout(conf, program, output_types()); }

void JobContext::identify(Configuration& task_conf, TaskKind kind, int number) const {
  task_conf.set("mapreduce.task.output.dir", output_directory);
  if (identified) return;
  const std::string task = task_id(kind, number);
  task_conf.set("mapreduce.job.id", id);
  task_conf.set("mapreduce.task.id", task);
  task_conf.set("mapreduce.task.attempt.id",
                fmt::format("attempt{}_0", task.substr(task.find('_'))));
  task_conf.set("mapreduce.task.ismap", kind == TaskKind::kMap);
  task_conf.set("mapreduce.task.partition", number);
}

bool wants_total_order(const Configuration& conf) {
  return conf.get("tusk.partition.total.order", false);
}

int reducer_count(const Configuration& conf, const detail::Program& program) {
  const int reducers = conf.get(kReducesKey, 1);
  if (reducers < 0 || reducers > kMaxReducers) {
    throw Error(fmt::format("mapreduce.job.reduces is {}, and must be from 0 to {}", reducers,
                            kMaxReducers));
  }
  if (reducers > 1 && !program.can_partition && !wants_total_order(conf)) {
    throw Error(fmt::format(
        "this job compares or groups keys by hand, so with {} reducers Tusk cannot tell which keys "
        "must meet. Give the key a hash() that is equal for those keys, give the job a "
        "Partitioner, or use one reducer",
        reducers));
  }
  if (program.has_partitioner && wants_total_order(conf)) {
    throw Error("a job cannot have both a Partitioner and a total order: drop one of them");
  }
  return reducers;
}

}  // namespace tusk
