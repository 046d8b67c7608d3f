#include "task/total_order.h"

#include <boost/algorithm/hex.hpp>

#include "conf/job_keys.h"
#include "shuffle/group_marker.h"
#include "shuffle/merger.h"

namespace tusk {
namespace {

using detail::Buffer;
using detail::Record;

}  // namespace

std::string pick_cuts(const JobContext& sample_job, int reducers, std::span<const Segment> sample,
                      const Stores& stores) {
  const detail::Program& program = sample_job.program;
  // How often a combined key occurs depends on the workers, and the cuts must not.
  const bool distinct_only = program.uses_table || program.combine != nullptr;
  Merger merger(program.order, sample_job.budget.merge_bytes);
  const auto visit = [&](const auto& use) {
    merger.open(records_of(sample, stores));
    GroupMarker keys(merger, program, nullptr);
    for (auto batch = keys.next(); !batch.empty(); batch = keys.next()) {
      for (const Record& record : batch) {
        if (!distinct_only || record.ends != detail::Ends::kNothing) use(record);
      }
    }
  };

  uint64_t total = 0;
  visit([&](const Record&) { ++total; });
  Buffer cuts;
  uint64_t seen = 0;
  int next_cut = 1;
  visit([&](const Record& record) {
    for (++seen; next_cut < reducers && seen * reducers > total * next_cut; ++next_cut) {
      detail::append_record(
          cuts, [&](Buffer& out) { out.append(record.key()); },
          [&](Buffer& out) { out.append(program.key_in_value(record)); });
    }
  });
  return std::string(cuts.view());
}

void store_cuts(Configuration& conf, const std::string& cuts) {
  conf.set(kCutsKey, boost::algorithm::hex(cuts));
}

std::string load_cuts(const Configuration& conf) {
  return boost::algorithm::unhex(conf.get(kCutsKey, ""));
}

}  // namespace tusk
