#include "runner/job_input.h"

#include <algorithm>

#include "format/input_keys.h"
#include "task/sources.h"
#include "tusk/formats.h"

namespace tusk {
namespace {

bool is_read_alike(const detail::InputSpec& a, const detail::InputSpec& b) {
  return a.mapper == b.mapper && a.is_dataset == b.is_dataset && !a.paths.empty() &&
         a.settings.entries() == b.settings.entries();
}

}  // namespace

std::vector<InputSet> resolve_inputs(std::span<const detail::InputSpec> inputs,
                                     const detail::Program& program, Configuration& conf) {
  std::vector<InputSet> sets;
  const Configuration common = conf;
  const detail::InputSpec* previous = nullptr;
  for (const detail::InputSpec& input : inputs) {
    // A set costs a reader and a copy of the settings, and a shell may name 100,000 files.
    if (previous == nullptr || !is_read_alike(*previous, input)) {
      Configuration settings = input.settings;
      if (input.is_dataset) SequenceFiles().configure(settings);
      const int source = source_of(input.mapper, input.is_dataset);
      sets.push_back({{}, source, common, program.input_shape(input.mapper)});
      sets.back().conf.merge(settings);
      describe_source(conf, source, settings);
    }
    sets.back().paths.push_back(input.paths);
    previous = &input;
  }
  return sets;
}

std::vector<Split> plan_splits_of(uint64_t size, std::vector<InputSet> sets,
                                  FileSystems& file_systems) {
  for (InputSet& set : sets) {
    set.conf.set(kSplitMinSizeKey, 1);
    set.conf.set(kSplitMaxSizeKey, size);
    set.conf.set(kOldApiKey, false);  // Which ignores the size.
  }
  return plan_input(sets, file_systems).splits;
}

std::vector<Split> plan_sample(const std::vector<InputSet>& sets, uint64_t total_bytes,
                               FileSystems& file_systems) {
  constexpr uint64_t kWindows = 256;
  // Only the start of a window may be read, so a few large ones would misjudge a sorted input.
  constexpr uint64_t kMinWindowBytes = 16 << 10;
  const std::vector<Split> all =
      plan_splits_of(std::max(total_bytes / kWindows, kMinWindowBytes), sets, file_systems);
  std::vector<Split> sample;
  for (size_t i = 0, count = std::min<size_t>(kWindows, all.size()); i < count; ++i) {
    sample.push_back(all[i * all.size() / count]);
    sample.back().task = static_cast<int>(i);
  }
  return sample;
}

}  // namespace tusk
