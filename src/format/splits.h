#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "fs/file_systems.h"
#include "tusk/configuration.h"
#include "tusk/detail/record_shape.h"
#include "tusk/error.h"

namespace tusk {

/// A range of one file; an empty file has one, of length 0. A map task reads one split, or several
/// that follow each other and have the same `task`.
struct Split {
  std::string path;  ///< Qualified. Empty for generated numbers, which start and length count.
  uint64_t start = 0;
  uint64_t length = 0;
  int task = 0;    ///< Hadoop's map number: largest task first, equal sizes in input order.
  int source = 0;  ///< Which of the job's pairs of format and mapper reads it.
  /// If this is only a piece of a split, how much of that lies on each side.
  uint64_t bytes_before = 0;
  uint64_t bytes_after = 0;
};

inline uint64_t total_length(std::span<const Split> splits) {
  uint64_t length = 0;
  for (const Split& split : splits) length += split.length;
  return length;
}

/// Throws Error if the file of `split`, which was found to end at `size`, ends before the split.
void check_not_shorter(const Split& split, uint64_t size);

/// One more than the highest task number.
inline int task_count(std::span<const Split> splits) {
  int count = 0;
  for (const Split& split : splits) count = split.task < count ? count : split.task + 1;
  return count;
}

struct InputPlan {
  size_t files = 0;
  std::vector<Split> splits;             ///< In input order: set, then path, then offset.
  std::vector<std::string> directories;  ///< Those that were listed, even if they were empty.
  std::vector<std::string> links{};      ///< The files that are symbolic links.
};

/// Files that one pair of format and mapper reads.
struct InputSet {
  /// Each is a path, a glob or a comma list of those. A generated input has just an empty one.
  std::vector<std::string> paths;
  int source = 0;
  Configuration conf{};
  detail::RecordShape shape{};
};

/// Reports all the input paths that cannot be read, a line each.
class BadInputPaths : public Error {
 public:
  using Error::Error;
};

/// Finds the files of each set and has its format cut them. Throws BadInputPaths, or Error for a
/// bad setting.
InputPlan plan_input(std::span<const InputSet> sets, FileSystems& file_systems);

}  // namespace tusk
