#include "tusk/driver.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "base/errors.h"
#include "conf/command_line.h"
#include "conf/job_keys.h"
#include "conf/known_settings.h"
#include "driver/help.h"
#include "driver/standard_streams.h"
#include "runner/session.h"
#include "runner/task_entry.h"
#include "task/named_outputs.h"
#include "task/programs.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr std::string_view kInputKey = "mapreduce.input.fileinputformat.inputdir";
constexpr std::string_view kOutputKey = "mapreduce.output.fileoutputformat.outputdir";

/// Hadoop's settings, in both its APIs, for what a C++ job fixes when it is compiled.
constexpr auto kStageClassKeys = std::to_array<std::string_view>({
    "mapred.combiner.class",
    "mapred.mapper.class",
    "mapred.partitioner.class",
    "mapred.reducer.class",
    "mapreduce.job.combine.class",
    "mapreduce.job.combiner.group.comparator.class",
    "mapreduce.job.map.class",
    "mapreduce.job.output.group.comparator.class",
    "mapreduce.job.output.key.comparator.class",
    "mapreduce.job.partitioner.class",
    "mapreduce.job.reduce.class",
});

void refuse_stage_classes(const Configuration& overrides) {
  for (const auto& [key, value] : overrides.entries()) {
    if (std::ranges::find(kStageClassKeys, key) == kStageClassKeys.end()) continue;
    throw UsageError(
        fmt::format("{} names a Java class, but a C++ job sets its stages, partitioner and key "
                    "order in its code; see docs/porting.md",
                    key));
  }
}

/// Lets `-D` beat the settings of inputs that have their own.
std::vector<detail::InputSpec> overridden(std::vector<detail::InputSpec> inputs,
                                          const Configuration& overrides) {
  for (detail::InputSpec& input : inputs) {
    for (const auto& [key, value] : overrides.entries()) {
      if (input.settings.find(key)) input.settings.set(key, value);
    }
  }
  return inputs;
}

Driver::Paths paths_in(const std::vector<std::string>& args) {
  for (const std::string& arg : args) {
    if (!arg.starts_with('-')) continue;
    throw UsageError(fmt::format("unknown option {} (a file of that name is ./{}){}", quote(arg),
                                 arg, suggest_generic_option(arg)));
  }
  if (args.size() < 2) throw UsageError("give at least one input, and then the output directory");
  return {{args.begin(), args.end() - 1}, args.back()};
}

}  // namespace

Driver::Driver(const std::vector<std::string>& args) {
  tolerate_missing_streams();
  run_task_if_asked(args);
  check_program_names();
  CommandLine line = parse_command_line(args);
  if (line.help) throw HelpRequested();
  refuse_stage_classes(line.overrides);
  args_ = std::move(line.arguments);
  conf_ = std::move(line.base);
  overrides_ = std::move(line.overrides);
  conf_.merge(overrides_);
  session_ = std::make_shared<Session>(Session::Options{line.overwrite, line.check});
}

Driver::Paths Driver::paths() {
  Paths paths = paths_in(args_);
  const std::string beside = session_->check_output(settings_of({}), paths.output);
  if (!conf_.find(kTempDirectoryKey)) conf_.set(kTempDirectoryKey, beside);
  return paths;
}

Configuration Driver::settings_of(const detail::JobSpec& spec) const {
  Configuration conf = conf_;
  conf.merge(spec.settings);
  conf.merge(overrides_);
  warn_of_unknown_settings(conf);
  return conf;
}

JobResult Driver::run(const detail::Program& program, detail::JobSpec spec) {
  Configuration conf = settings_of(spec);
  const auto input_setting = conf.find(kInputKey);
  if (spec.inputs.empty() && spec.output.empty() && !(args_.empty() && input_setting)) {
    const auto [inputs, output] = paths_in(args_);
    for (const std::string& input : inputs) spec.inputs.push_back({input});
    spec.output = output;
  }
  if (spec.inputs.empty() && input_setting) spec.inputs.push_back({*input_setting});
  if (spec.output.empty()) spec.output = conf.get(kOutputKey, "");
  if (spec.output.empty()) throw Error("Output directory not set.");

  FinishedJob job =
      session_->run({program, std::move(conf), overridden(std::move(spec.inputs), overrides_),
                     spec.datasets.empty() ? std::vector<std::string>() : earlier_inputs_},
                    spec.output);
  return {std::move(job.id), std::move(job.counters)};
}

Dataset Driver::compute(const detail::Program& program, detail::JobSpec spec) {
  if (!spec.output.empty())
    throw Error("a job given to compute() must not name an output; use run()");
  Configuration conf = settings_of(spec);
  // Settings meant for the final output do not apply to records that only other jobs read.
  conf.set(kOutputFormatKey, detail::kSequenceFileOutput);
  conf.set(kBaseNameKey, "part");
  conf.set(kIsDatasetKey, true);
  conf.set("mapreduce.output.fileoutputformat.compress",
           spec.settings.get("mapreduce.output.fileoutputformat.compress", false));

  std::shared_ptr<JobOutput> output;
  FinishedJob job = session_->compute(
      {program, std::move(conf), overridden(std::move(spec.inputs), overrides_)}, output);
  std::ranges::move(job.input.directories, std::back_inserter(earlier_inputs_));
  for (Split& split : job.input.splits) {
    const bool noted = !earlier_inputs_.empty() && earlier_inputs_.back() == split.path;
    if (!noted && !split.path.empty()) earlier_inputs_.push_back(std::move(split.path));
  }
  return {{std::move(job.id), std::move(job.counters)}, {output, &output->uri()}};
}

}  // namespace tusk
