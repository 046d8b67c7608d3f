#pragma once

#include <string>
#include <vector>

namespace tusk {

/// What every executable with jobs does first. It picks the vector code for this CPU. Then, if the
/// executable was started to run a task for Hadoop or a trial for `--check`, it does that and
/// exits. `args` does not include the program's name.
void run_task_if_asked(const std::vector<std::string>& args);

}  // namespace tusk
