#include "runner/check/key_order.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "base/errors.h"
#include "conf/job_keys.h"
#include "runner/phases/phases.h"
#include "runner/silent_observer.h"
#include "shuffle/group_marker.h"
#include "shuffle/merger.h"
#include "task/programs.h"

namespace tusk {
namespace {

using detail::Record;

constexpr size_t kSampleKeys = 300;

/// One record each for keys that are drawn evenly from the distinct ones.
std::vector<std::string> sample_keys(const JobContext& job, const MapOutput& output) {
  Merger merger(nullptr, job.budget.merge_bytes);
  merger.open(records_of(output.partition(0), output.stores()));
  GroupMarker keys(merger, job.program, nullptr);
  std::mt19937_64 random;  // NOLINT(bugprone-random-generator-seed): a trial is repeatable.
  std::vector<std::string> sample;
  uint64_t seen = 0;
  for (auto batch = keys.next(); !batch.empty(); batch = keys.next()) {
    for (const Record& record : batch) {
      if (record.ends == detail::Ends::kNothing) continue;
      const uint64_t place = ++seen <= kSampleKeys ? sample.size() : random() % seen;
      if (place >= kSampleKeys) continue;
      if (place == sample.size()) sample.emplace_back();
      sample[place] = std::string(record.bytes()).append(detail::Buffer::kSlack, '\0');
    }
  }
  return sample;
}

class Comparisons {
 public:
  Comparisons(const detail::Program& program, std::vector<std::string> records)
      : program_(program), records_(std::move(records)), count_(records_.size()), ranks_(count_) {
    for (size_t a = 0; a < count_; ++a) {
      for (size_t b = 0; b < count_; ++b) {
        less_.push_back(program.order != nullptr ? program.order->less(key(a), key(b))
                                                 : key(a).key() < key(b).key());
        ranks_[b] += less_.back() ? 1 : 0;
      }
    }
  }

  std::string sorting_fault() const {
    for (size_t a = 0; a < count_; ++a) {
      if (less(a, a)) return fmt::format("{} comes before itself", name(a));
      for (size_t b = 0; b < count_; ++b) {
        if (!less(a, b)) continue;
        if (less(b, a)) return fmt::format("{} and {} each come first", name(a), name(b));
        // In a strict weak order, any third key is after the first or before the second.
        for (size_t c = 0; c < count_; ++c) {
          if (less(a, c) || less(c, b)) continue;
          return fmt::format("{} comes before {}, which {} {}, which {} {}", name(a), name(b),
                             relation(b, c), name(c), relation(c, a), name(a));
        }
      }
    }
    return "";
  }

  /// The sorting must have no fault.
  std::string grouping_fault() const {
    if (program_.same_group == nullptr) return "";
    std::vector<size_t> sorted(count_);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::sort(sorted, {}, [&](size_t index) { return std::pair(ranks_[index], index); });
    for (auto first = sorted.begin(); first != sorted.end(); ++first) {
      const auto is_with_first = [&](size_t other) {
        return !less(*first, other) || program_.same_group(key(*first), key(other));
      };
      const auto stranger = std::find_if_not(first, sorted.end(), is_with_first);
      const auto straggler = std::find_if(stranger, sorted.end(), is_with_first);
      if (straggler == sorted.end()) continue;
      return fmt::format("{} and {} are one group, but {} is sorted between them", name(*first),
                         name(*straggler), name(*stranger));
    }
    return "";
  }

 private:
  Record key(size_t index) const { return Record::at(records_[index].data()); }
  std::string name(size_t index) const { return quote(program_.describe_key(key(index))); }
  bool less(size_t a, size_t b) const { return less_[a * count_ + b] != 0; }
  const char* relation(size_t a, size_t b) const {
    return less(a, b) ? "comes before" : "ties with";
  }

  const detail::Program& program_;
  const std::vector<std::string> records_;
  const size_t count_;
  std::vector<uint8_t> less_;
  std::vector<size_t> ranks_;  ///< How many keys come before each.
};

}  // namespace

std::string find_order_fault(TrialOrder order) {
  order.settings.emplace_back(kReducesKey, "1");
  TrialJob job(order);
  job.program.order = nullptr;  // The comparison is on trial, so keys are sorted by their bytes.
  SilentObserver silent;
  Phases phases(job.context, silent);
  phases.map(order.splits);
  return phases.with_map_output([&](const MapOutput& output, detail::TaskStatus&) {
    const Comparisons comparisons(find_program(order.program), sample_keys(job.context, output));
    const std::string fault = comparisons.sorting_fault();
    return fault.empty() ? comparisons.grouping_fault() : fault;
  });
}

}  // namespace tusk
