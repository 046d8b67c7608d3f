#include "runner/session.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/log.h"
#include "conf/job_keys.h"
#include "fs/glob.h"
#include "fs/path.h"
#include "runner/check/check.h"
#include "runner/interrupts.h"

namespace tusk {

std::string Session::check_output(const Configuration& conf, const std::string& path) const {
  return rehearses() ? "."
                     : as_uri(parent_path(JobOutput::at(conf, path, options_.overwrite)->path()));
}

FinishedJob Session::run(JobRequest request, const std::string& output) {
  if (!rehearses()) {
    auto real = JobOutput::at(request.conf, output, options_.overwrite);
    return dispatch(std::move(request), std::move(real));
  }
  const Configuration conf = request.conf;
  std::shared_ptr<JobOutput> stand_in;
  FinishedJob job = compute(std::move(request), stand_in);
  stand_ins_.put(conf, output, std::move(stand_in));
  return job;
}

FinishedJob Session::compute(JobRequest request, std::shared_ptr<JobOutput>& output) {
  output =
      rehearses() ? JobOutput::private_temporary(request.conf) : JobOutput::temporary(request.conf);
  return dispatch(std::move(request), output);
}

void Session::read_from_stand_ins(JobRequest& request) const {
  Configuration& conf = request.conf;
  for (detail::InputSpec& input : request.inputs) {
    std::vector<std::string> paths;
    for (const std::string_view path : split_patterns(input.paths))
      paths.push_back(stand_ins_.find(conf, std::string(path)));
    input.paths = fmt::to_string(fmt::join(paths, ","));
  }
  for (const std::string_view key : {"tmpfiles", "tmparchives"}) {
    std::vector<std::string> entries = conf.get(key, std::vector<std::string>());
    for (std::string& entry : entries) {
      const std::string path = entry.substr(0, entry.rfind('#'));
      const std::string place = stand_ins_.find(with_local_default(conf), path);
      if (place == path) continue;
      const std::string_view name = base_name(entry);
      entry = fmt::format("{}#{}", place, name.substr(name.rfind('#') + 1));
    }
    if (!entries.empty()) conf.set(key, fmt::to_string(fmt::join(entries, ",")));
  }
}

FinishedJob Session::dispatch(JobRequest request, std::shared_ptr<JobOutput> output) {
  request.number = ++jobs_;
  return rehearses() ? rehearse(std::move(request), std::move(output))
                     : run_job(std::move(request), std::move(output));
}

FinishedJob Session::rehearse(JobRequest request, std::shared_ptr<JobOutput> output) {
  read_from_stand_ins(request);
  if (debug_ && debug_->job != jobs_) {
    log_warning("tusk", fmt::format("{} names job {}, so job {} runs whole; no output is kept",
                                    kDebugVariable, debug_->job, jobs_));
    request.conf.set(kFrameworkKey, "local");
    return run_job(std::move(request), std::move(output));
  }

  // A driver's loop runs one program many times, and once is enough to try it.
  const bool is_new = checked_programs_.insert(request.program.name()).second;
  PlannedJob job(std::move(request), *output);
  if (debug_) {
    job.stage();
    debug_task(job, *debug_);
    JobOutput::remove_temporaries();
    std::exit(0);
  }
  const DatasetGuard guard;
  job.stage();
  Counters counters = check_job(job, is_new);
  InterruptGuard::check();
  return {job.context.id, std::move(counters), {}};
}

}  // namespace tusk
