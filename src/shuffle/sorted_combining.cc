#include "shuffle/sorted_combining.h"

#include <algorithm>
#include <functional>
#include <random>

#include "shuffle/gather.h"
#include "shuffle/group_marker.h"

namespace tusk {
namespace {

using detail::Record;
using detail::SortEntry;
using detail::Step;
using Combining = Trial::Combining;

using Consumer = std::function<void(detail::RecordSource&)>;

/// Takes a combiner's output, which is in order already.
class CombinedSink final : public detail::RecordSink {
 public:
  CombinedSink(const Consumer& next, detail::TaskStatus& status)
      : RecordSink(kBytes), next_(next), status_(status) {}

 private:
  static constexpr size_t kBytes = 32 * 1024;

  void consume(const char* records, std::span<SortEntry> entries) override {
    Gather combined(records, entries);
    status_.interlude(Step::kEngine, [&] { next_(combined); });
  }

  const Consumer& next_;
  detail::TaskStatus& status_;
};

/// For a trial, also ends a group after each record with the given chance. A key's first two pieces
/// are made unequal, which is what gives a mean away.
class GroupBreaker final : public detail::RecordSource {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a trial is repeatable.
  GroupBreaker(detail::RecordSource& marked, double chance) : marked_(marked), breaks_(chance) {}

  std::span<Record> next() override {
    const std::span<Record> batch = marked_.next();
    if (breaks_.p() == 0) return batch;
    for (Record& record : batch) {
      const uint64_t place = place_++;
      if (record.ends == detail::Ends::kGroup) place_ = 0;
      if (breaks_.p() == 1 || place == 0 || (place > 1 && breaks_(random_)))
        record.ends = detail::Ends::kGroup;
    }
    return batch;
  }

 private:
  detail::RecordSource& marked_;
  uint64_t place_ = 0;  ///< Of the next record among those of its key.
  std::bernoulli_distribution breaks_;
  std::minstd_rand random_;
};

void combine(const detail::Program& program, detail::Task& task, detail::RecordSource& sorted,
             double break_chance, detail::KeyTally* tally, const Consumer& next) {
  GroupMarker keys(sorted, program, nullptr, tally);
  GroupBreaker groups(keys, break_chance);
  CombinedSink combined(next, task.status);
  task.status.interlude(Step::kCombine, [&] { program.combine(task, groups, combined); });
  combined.flush();
}

}  // namespace

void write_sorted(const detail::Program& program, detail::Task& task, Combining combining,
                  detail::RecordSource& sorted, SegmentWriter& writer) {
  const Consumer write = [&](detail::RecordSource& source) {
    for (auto batch = source.next(); !batch.empty(); batch = source.next()) writer.append(batch);
  };
  const Consumer combine_again = [&](detail::RecordSource& source) {
    combine(program, task, source, 0.3, nullptr, write);
  };
  // A fold has to see every record once, to turn its value into a partial result, and cannot take
  // its own output. So in a trial, "never" is one record at a time, and "repeatedly" is uneven.
  if (program.combine == nullptr || program.uses_table ||
      (combining == Combining::kNever && !program.combiner_folds)) {
    write(sorted);
  } else if (combining == Combining::kNever) {
    combine(program, task, sorted, 1, nullptr, write);
  } else if (combining == Combining::kRepeatedly) {
    combine(program, task, sorted, 0.4, nullptr, program.combiner_folds ? write : combine_again);
  } else {
    combine(program, task, sorted, 0, task.tally, write);
  }
}

}  // namespace tusk
