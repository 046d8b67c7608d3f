#include "runner/check/trial_run.h"

#include <sys/prctl.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "base/environment.h"
#include "base/write_all.h"
#include "fs/local_file.h"
#include "hadoop/subprocess.h"
#include "runner/local/local_runner.h"
#include "runner/silent_observer.h"
#include "runner/workers/message.h"
#include "task/programs.h"
#include "tusk/error.h"

namespace tusk {
namespace {

struct PassedOrder {
  TrialOrder order;
  std::string locale;  ///< LC_ALL, which a Subprocess does not inherit and a task's scripts obey.
};

Configuration settings_of(const TrialOrder& order) {
  Configuration conf;
  for (const auto& [key, value] : order.settings) conf.set(key, value);
  return conf;
}

detail::Program program_of(const TrialOrder& order) {
  detail::Program program = find_program(order.program);
  // The table combines when it sees fit, so a trial that says when does without it.
  if (order.trial.combining != Trial::Combining::kAsUsual) program.uses_table = false;
  return program;
}

}  // namespace

TrialJob::TrialJob(const TrialOrder& order)
    : conf(settings_of(order)),
      program(program_of(order)),
      file_systems(conf),
      ledger(task_count(order.splits), reducer_count(conf, program)),
      context{.program = program,
              .conf = conf,
              .file_systems = file_systems,
              .ledger = &ledger,
              .id = "job_local0_0001",
              .reducers = ledger.reducers,
              .budget = plan_budget(conf, program, total_length(order.splits)),
              .output_directory = order.output_directory,
              .spill_directory = order.output_directory,
              .working_directory = order.working_directory,
              .sample_records = order.max_records,
              .trial = order.trial} {}

Counters run_trial(const TrialOrder& order) {
  const TrialJob job(order);
  return run_locally(job.context, order.splits, nullptr);
}

void run_trial_in_new_process(const TrialOrder& order, const std::string& order_file) {
  LocalOutputFile file(order_file, LocalOutputFile::Purpose::kTemporary);
  file.write(0, pack(PassedOrder{order, environment_variable("LC_ALL")}));
  file.close();
  // A worker does the waiting, so that Ctrl-C is heard.
  const auto body = [&](size_t, detail::TaskStatus&) {
    // Not by its path, where a build may have put another program meanwhile.
    hadoop::Subprocess copy({"/proc/self/exe", std::string(kTrialArgument) + order_file});
    std::string said;
    while (const auto line = copy.read_line()) said += (said.empty() ? "" : "\n") + *line;
    if (!copy.succeeded())
      throw Error(said.empty() ? "the program ended before it reached tusk::main" : said);
    return said;
  };
  SilentObserver silent;
  WorkerPool(1, {}, silent).run(1, body);
}

void serve_trial(const std::string& order_file) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    std::ifstream file(order_file);
    const auto passed = unpack<PassedOrder>(std::string(std::istreambuf_iterator<char>(file), {}));
    ::setenv("LC_ALL", passed.locale.c_str(), 1);
    run_trial(passed.order);
  } catch (const std::exception& error) {
    write_all(STDOUT_FILENO, std::string(error.what()) + '\n');
    std::_Exit(1);
  }
  std::_Exit(0);
}

}  // namespace tusk
