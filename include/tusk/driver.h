#pragma once

#include <concepts>
#include <string>
#include <type_traits>
#include <vector>

#include "tusk/configuration.h"
#include "tusk/dataset.h"
#include "tusk/files.h"
#include "tusk/job.h"

namespace tusk {

/// Runs jobs under the options of one command line. Not thread-safe.
class Driver {
 public:
  /// `args` does not include the program's name. Throws Error if an option or a file is bad.
  explicit Driver(const std::vector<std::string>& args);

  /// The arguments that are not generic options.
  const std::vector<std::string>& args() const { return args_; }

  /// The settings from site files, `-conf` and `-D`. What is set here reaches every later job,
  /// unless `-D` names the same key.
  Configuration& conf() { return conf_; }

  /// Local files, HDFS and whatever else a job can read.
  Files files() const { return {settings_of({}), session_}; }

  /// What `paths` returns.
  struct Paths {
    std::vector<std::string> inputs;  ///< At least one, as they were given.
    std::string output;               ///< The last argument.
  };

  /// `args()` as INPUT... OUTPUT. Throws UsageError if they are not that, and Error if the output
  /// exists and may not be replaced, so that a chain of jobs is refused before its first.
  Paths paths();

  /// Runs a job to its end. Throws Error if it fails, and then there is no output.
  ///
  /// A job that names neither input nor output takes `args()` as INPUT... OUTPUT.
  template <class Stages>
  JobResult run(const JobOf<Stages>& job) {
    if constexpr (detail::check_stages<Stages>()) {
      return run(detail::program_of<Stages>(), job.spec_);
    } else {
      return {};
    }
  }

  /// Runs a job that names its input and no output, and keeps its records for later jobs.
  template <class Stages>
  Dataset compute(const JobOf<Stages>& job) {
    using Binary = typename Stages::template WithWrite<SequenceFiles>;
    if constexpr (detail::check_stages<Binary>()) {
      return compute(detail::program_of<Binary>(), job.spec_);
    } else {
      return {{}, {}};
    }
  }

 private:
  JobResult run(const detail::Program& program, detail::JobSpec spec);
  Dataset compute(const detail::Program& program, detail::JobSpec spec);
  Configuration settings_of(const detail::JobSpec& spec) const;

  std::vector<std::string> args_;
  Configuration conf_;
  Configuration overrides_;
  std::shared_ptr<Session> session_;
  /// What the Datasets were computed from. `--overwrite` must not replace it either.
  std::vector<std::string> earlier_inputs_;
};

namespace detail {
int run_main(int argc, char** argv, std::string_view usage, int (*body)(void*, Driver&),
             void* closure);
}  // namespace detail

/// The whole of `main` for a program with several jobs, or with arguments of its own. `drive`
/// returns nothing or an exit status; `usage` names the arguments for `--help`.
///
/// Prints what `drive` throws, and then returns 1, or 2 for a UsageError.
template <std::invocable<Driver&> Drive>
int main(int argc, char** argv, Drive drive, std::string_view usage = "INPUT... OUTPUT") {
  const auto body = [](void* closure, Driver& driver) -> int {
    Drive& function = *static_cast<Drive*>(closure);
    using Result = decltype(function(driver));
    static_assert(std::is_void_v<Result> || std::same_as<Result, int>,
                  "a driver returns nothing, or an exit status as an int");
    if constexpr (std::is_void_v<Result>) {
      function(driver);
      return 0;
    } else {
      return function(driver);
    }
  };
  return detail::run_main(argc, argv, usage, body, &drive);
}

/// The whole of `main` for a program that is one job: `program [options] INPUT... OUTPUT`.
template <class Stages>
int main(int argc, char** argv, const JobOf<Stages>& job) {
  return tusk::main(argc, argv, [&](Driver& driver) { driver.run(job); });
}

}  // namespace tusk
