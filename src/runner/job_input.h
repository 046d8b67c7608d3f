#pragma once

#include <span>
#include <vector>

#include "format/splits.h"
#include "tusk/detail/input_spec.h"
#include "tusk/detail/program.h"

namespace tusk {

/// Groups the inputs by their settings and their mapper's shape. Those with a mapper of their own
/// are also described in `conf`, for the tasks.
std::vector<InputSet> resolve_inputs(std::span<const detail::InputSpec> inputs,
                                     const detail::Program& program, Configuration& conf);

/// The splits of the input if they were to be `size` bytes long.
std::vector<Split> plan_splits_of(uint64_t size, std::vector<InputSet> sets,
                                  FileSystems& file_systems);

/// A few hundred splits, spread evenly over an input of `total_bytes`, each a task of its own.
std::vector<Split> plan_sample(const std::vector<InputSet>& sets, uint64_t total_bytes,
                               FileSystems& file_systems);

}  // namespace tusk
