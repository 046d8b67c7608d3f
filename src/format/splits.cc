#include "format/splits.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <limits>
#include <memory>
#include <utility>

#include "base/errors.h"
#include "conf/job_keys.h"
#include "format/input_listing.h"
#include "format/split_format.h"
#include "tusk/error.h"

namespace tusk {
namespace {

/// A set whose files have been found.
struct ListedSet {
  const InputSet& set;
  std::unique_ptr<SplitFormat> format;
  InputListing listing{};
};

/// The splits [first, end) of a plan.
struct Task {
  size_t first;
  size_t end;
  uint64_t length;
};

std::vector<ListedSet> list_sets(std::span<const InputSet> sets, FileSystems& file_systems) {
  std::vector<ListedSet> listed;
  std::vector<std::string> errors;
  for (const InputSet& set : sets) {
    listed.push_back({set, make_split_format(file_systems, set.conf, set.shape)});
    if (listed.back().format->generate()) {
      const auto path = std::ranges::find_if_not(set.paths, &std::string::empty);
      if (path == set.paths.end()) continue;
      throw Error(fmt::format("Input {} would not be read, because {} makes up its records",
                              quote(*path), set.conf.get(kInputFormatKey)));
    }
    try {
      listed.back().listing = list_input(set.paths, file_systems, set.conf,
                                         listed.back().format->reads_sequence_files());
    } catch (const Error& error) {
      errors.emplace_back(error.what());
    }
  }
  if (!errors.empty()) throw BadInputPaths(boost::algorithm::join(errors, "\n"));
  return listed;
}

/// The old API aims for a number of maps, which is always 1 in local mode.
uint64_t max_split_size(const ListedSet& listed) {
  const Configuration& conf = listed.set.conf;
  if (!conf.get(kOldApiKey, false)) {
    return conf.get_bytes(kSplitMaxSizeKey, std::numeric_limits<uint64_t>::max());
  }
  uint64_t total = 0;
  for (const FileStatus& file : listed.listing.files) total += file.size;
  if (conf.get(kFrameworkKey, "local") == "local") return total;
  return total / std::max(conf.get(kMapsKey, 2), 1);
}

void cut_set(const ListedSet& listed, std::vector<Split>& splits) {
  if (const auto generated = listed.format->generate()) {
    splits.insert(splits.end(), generated->begin(), generated->end());
  }
  const Configuration& conf = listed.set.conf;
  const uint64_t min_size = std::max<uint64_t>(conf.get_bytes(kSplitMinSizeKey, 1), 1);
  const uint64_t max_size = max_split_size(listed);
  for (const FileStatus& file : listed.listing.files) {
    const uint64_t size = std::max(min_size, std::min(max_size, file.block_size));
    if (splits.size() + file.size / size > kMaxSplits) {
      throw Error(
          fmt::format("A split size of {} cuts the input into more than {} splits; raise {} or {}",
                      size, kMaxSplits, kSplitMaxSizeKey, kSplitMinSizeKey));
    }
    listed.format->cut(file, size, splits);
  }
}

void number_tasks(std::vector<Task> tasks, std::vector<Split>& splits) {
  std::ranges::sort(tasks, [](const Task& a, const Task& b) {
    return a.length != b.length ? a.length > b.length : a.first < b.first;
  });
  int number = 0;
  for (const Task& task : tasks) {
    for (size_t i = task.first; i < task.end; ++i) splits[i].task = number;
    ++number;
  }
}

}  // namespace

void check_not_shorter(const Split& split, uint64_t size) {
  if (size >= split.start + split.length) return;
  throw Error(fmt::format("Input {} became shorter while the job ran", split.path));
}

InputPlan plan_input(std::span<const InputSet> sets, FileSystems& file_systems) {
  if (sets.empty()) throw Error("No input paths specified in job");
  InputPlan plan;
  std::vector<Task> tasks;
  uint64_t task_bytes = 0;
  for (const ListedSet& listed : list_sets(sets, file_systems)) {
    const auto& [files, directories] = listed.listing;
    plan.files += files.size();
    plan.directories.insert(plan.directories.end(), directories.begin(), directories.end());
    for (const FileStatus& file : files) {
      if (file.is_link) plan.links.push_back(file.path);
    }
    size_t next = plan.splits.size();
    cut_set(listed, plan.splits);
    for (; next < plan.splits.size(); ++next) {
      Split& split = plan.splits[next];
      split.source = listed.set.source;
      // Sets of one source, such as the paths on a command line, may share a task.
      if (next == 0 || plan.splits[next - 1].source != split.source ||
          tasks.back().length >= task_bytes) {
        tasks.push_back({next, next, 0});
        task_bytes = listed.format->task_bytes();
      }
      ++tasks.back().end;
      tasks.back().length += split.length;
    }
  }
  number_tasks(std::move(tasks), plan.splits);
  return plan;
}

}  // namespace tusk
