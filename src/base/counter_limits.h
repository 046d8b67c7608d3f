#pragma once

#include "tusk/counters.h"

namespace tusk {

/// Throws Error if there are more than `max_counters` counters or more than 50 groups. As in
/// Hadoop, the task, job and file system counters are exempt.
void check_counter_limits(const Counters& counters, int max_counters);

}  // namespace tusk
