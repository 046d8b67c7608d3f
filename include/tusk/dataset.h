#pragma once

#include <memory>
#include <string>
#include <utility>

#include "tusk/counters.h"

namespace tusk {

/// What a job that has succeeded leaves for its driver.
struct JobResult {
  std::string id;     ///< As `tusk job -status` takes it.
  Counters counters;  ///< The totals of all its tasks.
};

/// The typed records that one job leaves for others, from Driver::compute. They are SequenceFiles
/// in a hidden directory, which is removed with the last copy of this object.
class Dataset : public JobResult {
 public:
  /// The directory. A PairMapper reads it.
  const std::string& path() const { return *path_; }

 private:
  friend class Driver;

  Dataset(JobResult result, std::shared_ptr<const std::string> path)
      : JobResult(std::move(result)), path_(std::move(path)) {}

  std::shared_ptr<const std::string> path_;  ///< Also owns the directory.
};

}  // namespace tusk
