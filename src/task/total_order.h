// Partitioning by ranges of keys. The cuts between the ranges are records from a sample of the map
// output, and reach tasks through the configuration.
#pragma once

#include <span>
#include <string>

#include "shuffle/segment.h"
#include "task/job_context.h"

namespace tusk {

/// Picks records that cut a sorted sample into `reducers` equal parts, and returns their bytes.
std::string pick_cuts(const JobContext& sample_job, int reducers, std::span<const Segment> sample,
                      const Stores& stores);

void store_cuts(Configuration& conf, const std::string& cuts);

/// Empty if the job has none.
std::string load_cuts(const Configuration& conf);

}  // namespace tusk
