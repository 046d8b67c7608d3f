#include "runner/phases/bundles.h"

#include <algorithm>
#include <map>

#include "codec/codec.h"
#include "format/input_keys.h"
#include "task/map_task.h"
#include "task/programs.h"
#include "task/skipped_records.h"
#include "task/sources.h"

namespace tusk {
namespace {

/// Opening a file takes about as long as mapping this many bytes.
constexpr uint64_t kSplitOverheadBytes = 16 * 1024;

/// A smaller piece is not worth another worker.
constexpr uint64_t kMinPieceBytes = 512 * 1024;

/// A worker's last piece is what the others may have to wait for.
constexpr uint64_t kPiecesPerWorker = 32;

/// Part files, named outputs and lists of skipped records each belong to one task.
bool can_divide_tasks(const JobContext& job) {
  return job.program.stateless_map && job.budget.workers > 1 && job.reducers > 0 &&
         !has_named_outputs() && skip_limit(job.conf) == 0 && job.sample_records == 0 && !job.trial;
}

/// Someone who has chosen a split size gets what they chose.
bool can_cut_source(const JobContext& job, int source) {
  const Configuration conf = settings_of_source(job, source);
  return conf.get_bytes(kSplitMinSizeKey, 0) <= 1 && !conf.find(kSplitMaxSizeKey) &&
         open_source(job, source)->starts_anywhere();
}

std::vector<Split> cut_into_pieces(const JobContext& job, std::span<const Split> splits) {
  const uint64_t size =
      std::max(total_length(splits) / (kPiecesPerWorker * job.budget.workers), kMinPieceBytes);
  std::map<int, bool> can_cut;
  std::vector<Split> pieces;
  for (const Split& split : splits) {
    uint64_t count = split.length / size;
    if (count > 1 && !can_cut.contains(split.source))
      can_cut[split.source] = can_cut_source(job, split.source);
    if (count <= 1 || !can_cut[split.source] || codec_for_path(split.path) != nullptr) count = 1;
    for (uint64_t done = 0; count > 0; --count) {
      Split& piece = pieces.emplace_back(split);
      piece.start += done;
      piece.length = (split.length - done) / count;
      piece.bytes_before = done;
      done += piece.length;
      piece.bytes_after = split.length - done;
    }
  }
  return pieces;
}

}  // namespace

MapPlan plan_maps(const JobContext& job, std::span<const Split> splits) {
  const bool divides = can_divide_tasks(job);
  MapPlan plan{divides ? cut_into_pieces(job, splits) : std::vector(splits.begin(), splits.end()),
               {}};
  splits = plan.splits;
  uint64_t left = total_length(splits) + splits.size() * kSplitOverheadBytes;
  while (!splits.empty()) {
    // In a trial each task is by itself, so that it can be treated differently.
    const uint64_t share = job.trial ? 0 : left / (3 * static_cast<uint64_t>(job.budget.workers));
    size_t count = 0;
    for (const uint64_t goal = left - std::max<uint64_t>(share, 1); left > goal;) {
      const Bundle unit = divides ? splits.subspan(count, 1) : first_task(splits.subspan(count));
      left -= total_length(unit) + unit.size() * kSplitOverheadBytes;
      count += unit.size();
    }
    plan.bundles.push_back(splits.first(count));
    splits = splits.subspan(count);
  }
  return plan;
}

}  // namespace tusk
