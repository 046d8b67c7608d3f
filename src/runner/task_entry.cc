#include "runner/task_entry.h"

#include "base/scan.h"
#include "runner/check/trial_run.h"
#include "runner/yarn/container_task.h"
#include "runner/yarn/task_protocol.h"

namespace tusk {

void run_task_if_asked(const std::vector<std::string>& args) {
  detail::select_scanners(vector_level());
  if (args.size() == 1 && args[0] == kTaskArgument) run_container_task();
  if (args.size() == 1 && args[0].starts_with(kTrialArgument))
    serve_trial(args[0].substr(kTrialArgument.size()));
}

}  // namespace tusk
