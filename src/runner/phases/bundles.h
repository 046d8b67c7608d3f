// How the map phase's work is portioned out to workers.
#pragma once

#include <span>
#include <vector>

#include "format/splits.h"
#include "task/job_context.h"

namespace tusk {

/// Splits that follow each other, which one worker maps in one go.
using Bundle = std::span<const Split>;

struct MapPlan {
  std::vector<Split> splits;
  std::vector<Bundle> bundles;  ///< All of `splits`, in order.
};

/// Small splits share a bundle, and so a segment. Bundles shrink towards the end, so that the
/// workers finish together. Where no mapper could tell, splits are cut into pieces for that, and a
/// task may then lie in several bundles.
MapPlan plan_maps(const JobContext& job, std::span<const Split> splits);

}  // namespace tusk
