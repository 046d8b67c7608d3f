#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/splits.h"
#include "fs/file_systems.h"
#include "tusk/error.h"

namespace tusk {

/// Refuses a job before it has started.
class OutputExists : public Error {
 public:
  using Error::Error;
};

/// A job's output directory, which is either complete and durable, or absent.
///
/// Tasks write into a hidden sibling of the output, and commit() renames it into place. The sibling
/// is locked while its run lives, which lets a later run tell what a killed one left behind.
class StagedOutput {
 public:
  /// Throws Error if `output` exists and may not be replaced. Creates nothing. `file_systems` must
  /// outlive this object.
  StagedOutput(FileSystems& file_systems, const Configuration& configuration,
               const std::string& output, bool overwrite);
  StagedOutput(const StagedOutput&) = delete;
  StagedOutput& operator=(const StagedOutput&) = delete;

  /// Unless committed, removes what was staged and the parent directories made for it. A forked
  /// process must not run this.
  ~StagedOutput();

  /// Refuses to replace a directory that holds some of `input`, clears what dead runs staged, and
  /// makes directory().
  void stage(const InputPlan& input);

  /// Where tasks create their files, from stage() until commit(). Qualified.
  const std::string& directory() const { return staging_; }

  /// The directories that stage() made above it, outermost first.
  const std::vector<std::string>& made_parents() const { return made_parents_; }

  /// Publishes the staged files, which must all be closed. If it throws, the output is as it was.
  void commit();

 private:
  void check_replaceable(const FileStatus& existing) const;
  void check_holds_no_input(const InputPlan& input) const;
  bool clear_dead_runs();
  void publish_new();
  void publish_over_old();
  [[noreturn]] void refuse_overwrite(const std::string& reason) const;

  const std::string name_;  ///< The output as messages show it.
  FileSystem& file_system_;
  const bool mark_success_;
  std::string output_;                   ///< Without symbolic links.
  std::optional<uint64_t> replaced_id_;  ///< Of the directory to overwrite, if there is one.
  std::vector<std::string> made_parents_;
  std::string staging_;  ///< Empty unless it is ours to remove.
  std::unique_ptr<DirectoryLock> lock_;
  bool saw_live_runs_ = false;
};

}  // namespace tusk
