#include "runner/phases/phases.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "base/errors.h"
#include "runner/workers/supervise.h"
#include "task/map_task.h"
#include "task/reduce_task.h"

namespace tusk {
namespace {

using detail::TaskStatus;

/// Processes that have mapped stay alive, so a trial cannot have one for each of many tasks.
constexpr size_t kMaxFreshProcesses = 32;

/// Below this, setting up a relay takes as long as it saves.
constexpr uint64_t kRangesWorthHelp = 8;

/// Hands out the numbers from 0 up, to workers that are forked later.
class Tickets {
 public:
  size_t take() const { return next_[0]++; }

 private:
  SharedArray<std::atomic<size_t>> next_{1};
};

struct WorkerReport {
  CounterList counters;
  KeySummary heavy_keys = KeySummary();
  WrittenSegments written{};
};

WrittenSegments close_store(WorkerStore& store, std::vector<Segment> segments) {
  store.close();
  return {store.resident_part(), store.spilled_bytes(), std::move(segments)};
}

}  // namespace

Phases::Phases(const JobContext& job, PhaseObserver& observer)
    : job_(job),
      observer_(observer),
      codec_(map_output_codec(job.conf)),
      pool_(job.budget.workers, task_timeout(job.conf), observer) {}

std::vector<std::string> Phases::run(TaskKind kind, size_t count, const WorkerPool::Body& body,
                                     WorkerPool::Afterwards afterwards) {
  const auto in_working_directory = [&](size_t index, TaskStatus& status) {
    if (!job_.working_directory.empty() && ::chdir(job_.working_directory.c_str()) != 0) {
      throw_errno("cannot enter " + job_.working_directory);
    }
    return body(index, status);
  };
  if (in_this_process_) {
    std::vector<std::string> results;
    results.reserve(count);
    for (size_t index = 0; index < count; ++index) {
      TaskStatus status{};
      results.push_back(in_working_directory(index, status));
    }
    return results;
  }
  try {
    return pool_.run(count, in_working_directory, afterwards);
  } catch (const WorkerFailure& failure) {
    pool_.release();
    throw_explained(job_, kind, failure, plan_.splits, observer_);
  }
}

size_t Phases::workers_for(size_t pieces) const {
  return std::min<size_t>(job_.budget.workers, pieces);
}

std::vector<WrittenSegments> Phases::add_reports(const std::vector<std::string>& reports) {
  std::vector<WrittenSegments> written;
  for (const std::string& packed : reports) {
    auto report = unpack<WorkerReport>(packed);
    add_counters(counters_, report.counters);
    heavy_keys_.merge(report.heavy_keys);
    spilled_bytes_ += report.written.spilled_bytes;
    written.push_back(std::move(report.written));
  }
  return written;
}

void Phases::map(std::span<const Split> splits) {
  plan_ = plan_maps(job_, splits);
  const std::vector<Bundle>& bundles = plan_.bundles;
  const bool fresh = job_.trial && job_.trial->fresh_processes;
  const size_t workers =
      fresh ? std::min(bundles.size(), kMaxFreshProcesses) : workers_for(bundles.size());
  const bool shuffles = job_.reducers > 0;
  if (shuffles) output_ = std::make_unique<MapOutput>(workers, job_.spill_directory, codec_);
  const Tickets tickets;
  const auto body = [&](size_t worker, TaskStatus& status) {
    std::optional<WorkerStore> store;
    if (shuffles) store.emplace(job_.budget.resident_bytes, output_->scratch(worker), codec_);
    MapTasks tasks(job_, status, shuffles ? &*store : nullptr);
    for (size_t i = fresh ? worker : tickets.take(); i < bundles.size();
         i = fresh ? i + workers : tickets.take()) {
      tasks.run(bundles[i], static_cast<uint32_t>(bundles[i].data() - plan_.splits.data()));
    }
    tasks.finish();
    return pack(WorkerReport{tasks.counters().entries(), tasks.heavy_keys(),
                             shuffles ? close_store(*store, tasks.segments()) : WrittenSegments()});
  };

  declare_map_counters(counters_, job_.reducers);
  observer_.begin_phase(TaskKind::kMap, total_length(splits));
  if (shuffles) {
    const auto reports = run(TaskKind::kMap, workers, body, WorkerPool::Afterwards::kKeepAlive);
    output_->collect(add_reports(reports));
  } else {
    add_reports(run(TaskKind::kMap, workers, body));
  }
  observer_.end_phase();
}

void Phases::bound_fan_in() {
  for (int p = 0; p < job_.reducers; ++p) {
    while (output_->partition(p).size() > fan_in_for(job_.budget, output_->partition(p)))
      merge_pass();
  }
}

/// Rewrites the map output as fewer, larger segments on disk.
void Phases::merge_pass() {
  std::vector<std::span<const Segment>> groups;
  for (int p = 0; p < job_.reducers; ++p) {
    auto segments = output_->partition(p);
    const size_t size =
        std::min(fan_in_for(job_.budget, segments), segments.size() / job_.budget.workers + 2);
    for (; !segments.empty(); segments = segments.subspan(groups.back().size())) {
      groups.push_back(segments.first(std::min(size, segments.size())));
    }
  }
  const size_t workers = workers_for(groups.size());
  auto merged = std::make_unique<MapOutput>(workers, job_.spill_directory, codec_);
  const Tickets tickets;
  const auto body = [&](size_t worker, TaskStatus& status) {
    WorkerStore store(0, merged->scratch(worker), codec_);
    SegmentWriter writer(job_.program, store, job_.budget.block_bytes);
    std::vector<Segment> segments;
    for (size_t i = tickets.take(); i < groups.size(); i = tickets.take()) {
      segments.push_back(merge_segments(job_, status, groups[i], output_->stores(), writer));
      for (const Segment& old : groups[i]) output_->discard(old);
    }
    Counters counters;
    counters.at(TaskCounter::kSpilledRecords) = static_cast<int64_t>(writer.records_written());
    return pack(WorkerReport{.counters = counters.entries(),
                             .written = close_store(store, std::move(segments))});
  };
  merged->collect(add_reports(run(TaskKind::kReduce, workers, body)));
  pool_.release();
  output_ = std::move(merged);
}

std::string Phases::with_map_output(
    const std::function<std::string(const MapOutput&, TaskStatus&)>& use) {
  bound_fan_in();
  return run(TaskKind::kReduce, 1,
             [&](size_t, TaskStatus& status) { return use(*output_, status); })[0];
}

/// Each partition gets a fresh process, as on a cluster. One that is more than a worker's share
/// gets workers in proportion to its size, which share it or else help with its merge.
void Phases::reduce(std::vector<int> partitions) {
  bound_fan_in();
  std::map<int, uint64_t> sizes;
  uint64_t total = 0;
  for (const int p : partitions) total += sizes[p] = record_bytes(output_->partition(p));
  std::ranges::sort(partitions, {}, [&](int p) { return std::pair(total - sizes[p], p); });

  const Budget& budget = job_.budget;
  std::vector<std::unique_ptr<PartFile>> shared_files;
  std::vector<std::unique_ptr<Relay>> relays;
  std::vector<std::function<ReduceResult(TaskStatus&)>> work;
  for (const int p : partitions) {
    const ReduceInput input{p, output_->partition(p), output_->stores()};
    const uint64_t ranges = sizes[p] / budget.range_bytes + 1;
    const uint64_t due = sizes[p] * budget.workers;
    if (ranges > 1 && due > total && can_share_partition(job_)) {
      PartFile& file = *shared_files.emplace_back(make_part_file(job_, TaskKind::kReduce, p));
      file.open();
      work.insert(
          work.end(), std::min(ranges, (due + total - 1) / total),
          [&, input](TaskStatus& status) { return share_reduce(job_, status, input, file); });
      continue;
    }
    // A helper that starts late finds its work done, so none waits for a reducer that cannot start.
    const uint64_t workers = ranges > kRangesWorthHelp ? (due + total / 2) / total : 0;
    const size_t helpers = std::min(std::max<uint64_t>(workers, 1) - 1, Relay::kMaxHelpers);
    const Relay* relay = nullptr;
    if (helpers > 0) {
      relays.push_back(
          std::make_unique<Relay>(helpers, budget.text_bytes / Relay::kSlotsPerHelper));
      relay = relays.back().get();
    }
    work.emplace_back(
        [=, this](TaskStatus& status) { return run_reduce(job_, status, input, relay); });
    work.insert(work.end(), helpers, [=, this](TaskStatus& status) {
      help_reduce(job_, status, input, *relay);
      return ReduceResult();
    });
  }

  const auto body = [&](size_t index, TaskStatus& status) {
    const ReduceResult result = work[index](status);
    return pack(WorkerReport{result.counters.entries(), result.heavy_keys});
  };
  observer_.begin_phase(TaskKind::kReduce, total);
  add_reports(run(TaskKind::kReduce, work.size(), body));
  for (const auto& file : shared_files) file->close();
  observer_.end_phase();
}

}  // namespace tusk
