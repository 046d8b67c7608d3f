#include "base/counter_limits.h"

#include <fmt/format.h>

#include <set>

#include "base/counter_groups.h"
#include "tusk/error.h"

namespace tusk {

void check_counter_limits(const Counters& counters, int max_counters) {
  constexpr size_t kMaxGroups = 50;
  int64_t count = 0;
  std::set<std::string> groups;
  for (const Counters::Entry& entry : counters.entries()) {
    if (counter_groups::is_framework(entry.group)) continue;
    if (++count > max_counters) {
      throw Error(fmt::format(
          "Too many counters: {} max={}. Use fewer, or raise mapreduce.job.counters.max.", count,
          max_counters));
    }
    groups.insert(entry.group);
    if (groups.size() > kMaxGroups) {
      throw Error(
          fmt::format("Too many counter groups: {} max={}. Put the counters in fewer groups.",
                      groups.size(), kMaxGroups));
    }
  }
}

}  // namespace tusk
