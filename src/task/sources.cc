#include "task/sources.h"

#include <fmt/format.h>

#include "format/input_keys.h"

namespace tusk {
namespace {

std::string settings_prefix(int source) { return fmt::format("tusk.source.{}.", source); }

}  // namespace

void describe_source(Configuration& conf, int source, const Configuration& settings) {
  for (const auto& [key, value] : settings.entries())
    conf.set(settings_prefix(source) + key, value);
}

Configuration settings_of_source(const JobContext& job, int source) {
  Configuration conf = job.conf;
  const std::string prefix = settings_prefix(source);
  for (const auto& [key, value] : job.conf.entries()) {
    if (key.starts_with(prefix)) conf.set(key.substr(prefix.size()), value);
  }
  return conf;
}

std::unique_ptr<SplitFormat> open_source(const JobContext& job, int source) {
  Configuration conf = settings_of_source(job, source);
  conf.set(kMapCoresKey, 1 + (job.budget.workers - 1) / job.ledger->maps);
  return make_split_format(job.file_systems, conf, job.program.input_shape(mapper_of(source)));
}

}  // namespace tusk
