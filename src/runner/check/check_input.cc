#include "runner/check/check_input.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "runner/job_input.h"
#include "task/map_task.h"

namespace tusk {
namespace {

/// Each source is read whole up to this size, so that the small side of a join stays complete.
constexpr uint64_t kSampleBytes = 16 << 20;
constexpr uint64_t kWindowBytes = 1 << 20;
constexpr uint64_t kCappedRecords = 250'000;
constexpr uint64_t kSmallSplits = 16;

/// A split counts as at least this much, so that a sample of tiny files is a few thousand of them.
constexpr uint64_t kLeastSplitBytes = 4 << 10;

uint64_t weight(const Split& split) {
  return split.path.empty() ? split.length : std::max(split.length, kLeastSplitBytes);
}

/// Whole tasks, evenly spread over each source.
std::vector<Split> thin_out(std::span<const Split> splits) {
  std::map<int, uint64_t> bytes;
  for (const Split& split : splits) bytes[split.source] += weight(split);
  std::map<int, uint64_t> seen;
  std::vector<Split> kept;
  while (!splits.empty()) {
    const std::span<const Split> task = first_task(splits);
    const int source = task[0].source;
    if (seen[source]++ % (bytes[source] / kSampleBytes + 1) == 0)
      kept.insert(kept.end(), task.begin(), task.end());
    splits = splits.subspan(task.size());
  }
  return kept;
}

/// The small splits that start inside the sample. Empty unless they cover exactly that.
std::vector<Split> within(std::vector<Split> small, const std::vector<Split>& sample) {
  std::map<std::tuple<int, std::string, uint64_t>, uint64_t, std::greater<>> ends;
  for (const Split& split : sample)
    ends[{split.source, split.path, split.start}] = split.start + split.length;
  std::erase_if(small, [&](const Split& split) {
    const auto found = ends.lower_bound(std::tie(split.source, split.path, split.start));
    return found == ends.end() || std::get<0>(found->first) != split.source ||
           std::get<1>(found->first) != split.path || split.start + split.length > found->second;
  });
  return total_length(small) == total_length(sample) ? small : std::vector<Split>();
}

}  // namespace

CheckInput choose_check_input(const PlannedJob& job) {
  FileSystems& file_systems = job.context.file_systems;
  const uint64_t total = total_length(job.input.splits);
  CheckInput input{.splits = job.input.splits, .smaller_splits = {}};
  if (total <= kSampleBytes && job.input.files <= kSampleBytes / kLeastSplitBytes) {
    input.smaller_splits = plan_splits_of(total / kSmallSplits + 1, job.sets, file_systems);
    input.thirds = plan_splits_of(total / 3 + 1, job.sets, file_systems);
  } else {
    input.splits = thin_out(plan_splits_of(kWindowBytes, job.sets, file_systems));
    if (std::ranges::max(input.splits, {}, &Split::length).length > kSampleBytes) {
      input.max_records = kCappedRecords;
    } else {
      input.smaller_splits =
          within(plan_splits_of(kWindowBytes / 4, job.sets, file_systems), input.splits);
    }
    input.is_sample = input.max_records > 0 || total_length(input.splits) < total;
  }
  if (input.smaller_splits.size() == input.splits.size()) input.smaller_splits.clear();
  return input;
}

}  // namespace tusk
