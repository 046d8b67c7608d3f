// Each trial differs in one respect from the run that it is compared with, so a difference in the
// result points to its cause.
#include "runner/check/check.h"

#include <fmt/format.h>

#include <filesystem>

#include "base/errors.h"
#include "base/log.h"
#include "conf/job_keys.h"
#include "runner/check/causes.h"
#include "runner/check/check_input.h"
#include "runner/check/key_order.h"
#include "runner/check/outcome.h"
#include "runner/check/trial_run.h"
#include "runner/interrupts.h"
#include "task/part_writer.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using Combining = Trial::Combining;
using ValueOrder = Trial::ValueOrder;

constexpr Trial kPlain{.combining = Combining::kNever};

std::string shown(const std::optional<std::string>& line) {
  return line ? quote(*line) : "no such line";
}

class Checker {
 public:
  Checker(const PlannedJob& job, const CheckInput& input)
      : job_(job), input_(input), scratch_(JobOutput::private_temporary(job.conf)) {
    scratch_->stage({});
  }

  void run() {
    const bool reduces = job_.context.reducers > 0;
    // A fault of the first three kinds would upset the other trials too.
    if (reduces && !check_comparisons()) return;
    const Run plain = perform(order());  // If this fails, the job is simply broken.
    passed("a plain run, with one worker and no combiner");
    if (!holds("the same again", order(), plain, kChanceCause)) return;
    if (job_.context.reducers > 1 && !check_partitions(plain)) return;

    const bool may_cut = check_splits(plain);
    if (reduces && job_.context.program.combine != nullptr) check_combiner(plain, may_cut);
    if (reduces) check_value_order(plain);
    const Trial fresh{.combining = Combining::kNever, .fresh_processes = true};
    holds("map tasks in fresh processes", order(fresh, may_cut ? &input_.smaller_splits : nullptr),
          plain, kGlobalCause);
    holds("tasks in a new copy of the program, without its driver", order(), plain, kMainCause,
          /*in_new_process=*/true);
  }

  int findings() const { return findings_; }

 private:
  struct Run {
    Outcome outcome;
    Counters counters;
  };

  TrialOrder order(Trial trial = kPlain, const std::vector<Split>* splits = nullptr) {
    Configuration conf = job_.conf;
    // Text can be compared in any order and allowing for rounding.
    if (job_.context.output_types().has_text) {
      conf.set(kOutputFormatKey, "");
      for (const auto& [key, value] : job_.conf.entries()) {
        if (key.starts_with("mapreduce.multipleoutputs.") && key.ends_with(".format"))
          conf.set(key, "");
      }
    }
    conf.set("mapreduce.output.fileoutputformat.compress", false);
    conf.set("tusk.workers", 1);
    const std::string directory = fmt::format("{}/{}", scratch_->path(), ++runs_);
    std::filesystem::create_directory(directory);
    return {job_.context.program.name(),
            conf.entries(),
            splits != nullptr ? *splits : input_.splits,
            input_.max_records,
            trial,
            directory,
            job_.context.working_directory};
  }

  Run perform(const TrialOrder& order, bool in_new_process = false) const {
    Counters counters;
    if (in_new_process) {
      run_trial_in_new_process(order, order.output_directory + ".order");
    } else {
      counters = run_trial(order);
    }
    const bool comparable =
        job_.context.output_types().has_text || job_.context.layout() != detail::Layout::kWritables;
    Run run{comparable ? Outcome::read(order.output_directory) : Outcome({}), counters};
    std::filesystem::remove_all(order.output_directory);
    return run;
  }

  /// Performs a trial. Reports a finding, and returns false, if it fails or differs.
  bool holds(std::string_view what, const TrialOrder& order, const Run& expected,
             std::string_view cause, bool in_new_process = false) {
    try {
      const auto difference = compare(expected, perform(order, in_new_process));
      return verdict(what, difference ? describe(*difference) : "", cause);
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      return verdict(what, fmt::format("the job fails: {}", error.what()), cause);
    }
  }

  std::optional<Outcome::Difference> compare(const Run& expected, const Run& run) const {
    return expected.outcome.compare(run.outcome, field_separator(job_.conf));
  }

  std::string describe(const Outcome::Difference& difference) const {
    const bool named = difference.output != job_.context.base_name();
    return fmt::format(
        "the result differs first at the key {}{}\n      plain run: {}\n      this run:  {}",
        quote(difference.key), named ? " of the output " + quote(difference.output) : "",
        shown(difference.ours), shown(difference.theirs));
  }

  bool check_comparisons() {
    const detail::Program& program = job_.context.program;
    if (program.order == nullptr && program.same_group == nullptr) return true;
    return verdict("comparing keys with each other", find_order_fault(order()), kComparisonCause);
  }

  /// Whether other trials may use the smaller splits.
  bool check_splits(const Run& plain) {
    if (input_.smaller_splits.empty()) {
      write_to_stderr("  skipped  smaller splits, as this input cannot be cut further\n");
      return false;
    }
    return holds(fmt::format("{} smaller splits", input_.smaller_splits.size()),
                 order(kPlain, &input_.smaller_splits), plain, kSplitCause);
  }

  bool check_combiner(const Run& plain, bool may_cut) {
    // A script finds its groups by itself, so only more splits make it combine a key in pieces.
    const auto* thirds = may_cut && !input_.thirds.empty() ? &input_.thirds : nullptr;
    return holds("combining once in each map", order({Combining::kOncePerTask}), plain,
                 kCombinerCause) &&
           holds("combining repeatedly", order({Combining::kRepeatedly}), plain, kCombinerCause) &&
           holds("combining as usual", order({Combining::kAsUsual}, thirds), plain, kCombinerCause);
  }

  bool check_value_order(const Run& plain) {
    return holds("each key's values reversed", order({Combining::kNever, ValueOrder::kReversed}),
                 plain, kOrderCause) &&
           holds("each key's values shuffled", order({Combining::kNever, ValueOrder::kShuffled}),
                 plain, kOrderCause);
  }

  /// A job may well write other lines with another number of reducers, unless it has other groups.
  bool check_partitions(const Run& plain) {
    TrialOrder one_reducer = order();
    one_reducer.settings.emplace_back(kReducesKey, "1");
    const Run single = perform(one_reducer);
    const auto groups = [](const Run& run) {
      return run.counters.get(TaskCounter::kReduceInputGroups);
    };
    const auto difference = compare(plain, single);
    const bool split_up =
        difference && (groups(single) != groups(plain) ||
                       splits_a_scripts_group(*difference, plain.outcome, single.outcome));
    return verdict("all groups in one reducer", split_up ? describe(*difference) : "",
                   kPartitionCause);
  }

  /// A script finds its groups by itself. One that groups by the start of a key that is partitioned
  /// as a whole writes several lines where one reducer writes one.
  bool splits_a_scripts_group(const Outcome::Difference& difference, const Outcome& several,
                              const Outcome& single) const {
    const std::string separator = field_separator(job_.conf);
    return job_.conf.get("stream.num.map.output.key.fields", 1) > 1 &&
           !job_.conf.find("mapreduce.partition.keypartitioner.options") &&
           !job_.conf.find("num.key.fields.for.partition") &&
           single.lines_with_key(difference, separator) == 1 &&
           several.lines_with_key(difference, separator) > 1;
  }

  static void passed(std::string_view what) {
    write_to_stderr(fmt::format("  ok       {}\n", what));
  }

  /// Reports a trial, which has passed if it had no `effect`.
  bool verdict(std::string_view what, std::string_view effect, std::string_view cause) {
    if (effect.empty()) {
      passed(what);
      return true;
    }
    ++findings_;
    write_to_stderr(
        fmt::format("  FINDING  {}\n    {}\n    Likely cause: {}.\n", what, effect, cause));
    return false;
  }

  const PlannedJob& job_;
  const CheckInput& input_;
  std::shared_ptr<JobOutput> scratch_;
  int runs_ = 0;
  int findings_ = 0;
};

void run_trials(const PlannedJob& job, const CheckInput& input) {
  const std::string name = quote(job.conf.get("mapreduce.job.name", ""));
  const uint64_t total = total_length(job.input.splits);
  std::string extent = fmt::format("all {} bytes of its input", total);
  if (input.max_records > 0) {
    extent = fmt::format("a sample: up to {} records from each of {} splits", input.max_records,
                         input.splits.size());
  } else if (input.is_sample) {
    extent = fmt::format("a sample: {} of its {} bytes", total_length(input.splits), total);
  }
  write_to_stderr(fmt::format("Checking the job {} on {}\n", name, extent));
  if (!job.context.output_types().has_text && job.context.layout() == detail::Layout::kWritables) {
    write_to_stderr("  Its output types have no print(), so only failures can be found\n");
  }
  Checker checker(job, input);
  checker.run();
  InterruptGuard::check();
  if (checker.findings() > 0) {
    throw Error(fmt::format("--check has {} finding{} in the job {}", checker.findings(),
                            checker.findings() > 1 ? "s" : "", name));
  }
  write_to_stderr("No findings. No output was written.\n");
}

}  // namespace

Counters check_job(PlannedJob& job, bool with_trials) {
  job.prepare_workers();
  const CheckInput input = choose_check_input(job);
  if (with_trials) run_trials(job, input);
  return run_trial({job.context.program.name(), job.conf.entries(), input.splits, input.max_records,
                    Trial(), job.context.output_directory, job.context.working_directory});
}

}  // namespace tusk
