#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fs/file_systems.h"
#include "runner/interrupts.h"
#include "runner/removal_on_signal.h"
#include "runner/staged_output.h"

namespace tusk {

/// Where a job's files go: a directory that is committed, or a temporary one for later jobs. A
/// temporary one is a staging that is never committed, so a killed run's is cleared by the next.
class JobOutput {
 public:
  /// Throws Error if `path` exists and may not be replaced.
  static std::shared_ptr<JobOutput> at(const Configuration& conf, const std::string& path,
                                       bool overwrite);

  /// In `tusk.temp.dir`.
  static std::shared_ptr<JobOutput> temporary(const Configuration& conf);

  /// The same on this machine's own disk, where only this user can read it.
  static std::shared_ptr<JobOutput> private_temporary(Configuration conf);

  /// Removes all temporary outputs now, before a signal ends the process.
  static void remove_temporaries();

  JobOutput(const Configuration& conf, const std::string& path, bool overwrite, bool temporary);

  void stage(const InputPlan& input);
  void commit();

  FileSystems& file_systems() { return file_systems_; }

  /// Where tasks write, once staged.
  const std::string& directory() const { return directory_; }

  /// Where the files are after `commit`. A temporary output's is known once it is staged.
  const std::string& path() const { return temporary_ ? directory_ : path_; }

  /// A staged temporary output's path, as a job must be given it.
  const std::string& uri() const { return uri_; }

 private:
  FileSystems file_systems_;
  const std::string path_;
  const bool temporary_;
  std::optional<RemovalOnSignal> removal_;  ///< Outlives the staging.
  std::unique_ptr<StagedOutput> staged_;
  bool is_private_ = false;
  std::string directory_;
  std::string uri_;
};

/// Also removes all temporary outputs, on any file system, if a signal is about to end the process.
struct DatasetGuard : InterruptGuard {
  ~DatasetGuard();
};

/// The directory that a setting names. Throws Error if it is empty, as after `-D KEY=$UNSET`.
std::string directory_setting(const Configuration& conf, std::string_view key,
                              std::string_view fallback);

/// `$TMPDIR`, or else /var/tmp, which unlike /tmp is seldom memory.
std::string temporary_directory();

}  // namespace tusk
