#include "runner/planned_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "conf/job_keys.h"
#include "fs/path.h"
#include "runner/job_input.h"
#include "runner/local/local_runner.h"
#include "task/file_format.h"
#include "task/total_order.h"

namespace tusk {
namespace {

std::string new_local_job_id() {
  static const uint32_t process = std::random_device()() >> 1;
  static int jobs = 0;
  return fmt::format("job_local{}_{:04}", process, ++jobs);
}

}  // namespace

PlannedJob::PlannedJob(JobRequest request, JobOutput& output)
    : conf(std::move(request.conf)),
      sets(resolve_inputs(request.inputs, request.program, conf)),
      input(plan_input(sets, output.file_systems())),
      side_files(find_side_files(conf)),
      ledger(std::make_unique<TaskLedger>(task_count(input.splits),
                                          reducer_count(conf, request.program))),
      context{.program = request.program,
              .conf = conf,
              .file_systems = output.file_systems(),
              .ledger = ledger.get(),
              .id = new_local_job_id(),
              .reducers = ledger->reducers,
              .budget = plan_budget(conf, request.program, total_length(input.splits)),
              .output_directory = {},
              .spill_directory = {}},
      output_(output) {
  make_encoder(conf, context.layout(), context.output_types());  // Refuses bad settings now.
  std::ranges::move(request.earlier_inputs, std::back_inserter(input.directories));
  for (const SideFile& file : side_files) input.directories.push_back(file.path);
}

void PlannedJob::stage() {
  output_.stage(input);
  context.output_directory = output_.directory();
  // Beside the output by default: there is room there, and /tmp is often memory.
  const bool is_remote = parse_uri(output_.directory()).has_value();
  context.spill_directory = std::filesystem::absolute(directory_setting(
      conf, "tusk.spill.dir", is_remote ? temporary_directory() : output_.directory()));
  conf.set(kMapsKey, ledger->maps);
  conf.set(kReducesKey, context.reducers);
  conf.set("mapreduce.output.fileoutputformat.outputdir", output_.path());
}

bool PlannedJob::samples() const { return context.reducers > 1 && wants_total_order(conf); }

void PlannedJob::prepare_workers(bool sample_here) {
  if (!side_files.empty()) {
    working_directory_ = lay_out_side_files(side_files, conf);
    context.working_directory = working_directory_->path();
  }
  if (!samples()) return;
  const auto splits = plan_sample(sets, total_length(input.splits), context.file_systems);
  store_cuts(conf, sample_cuts(context, splits, sample_here));
}

}  // namespace tusk
