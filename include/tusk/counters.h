#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace tusk {

/// The counters that the engine keeps. Each is also found under Hadoop's names: kMapInputRecords
/// is `MAP_INPUT_RECORDS` in the group `org.apache.hadoop.mapreduce.TaskCounter`.
enum class TaskCounter {
  kMapInputRecords,             ///< Records that the mappers were given.
  kMapOutputRecords,            ///< Records that they wrote, before any combining.
  kMapOutputBytes,              ///< The size of those as Writables.
  kMapOutputMaterializedBytes,  ///< What reached the shuffle, before compression.
  kCombineInputRecords,         ///< Records given to the combiner.
  kCombineOutputRecords,        ///< Records that it left.
  kReduceInputGroups,           ///< Groups of keys: calls of `reduce`.
  kReduceShuffleBytes,          ///< Map output that the reducers fetched.
  kReduceInputRecords,          ///< Records that reached the reducers.
  kReduceOutputRecords,         ///< Records that they wrote, without named outputs.
  kSpilledRecords,              ///< Records put in sorted runs, in memory or on disk.
  kBytesRead,                   ///< From input files; in the File Input Format Counters.
  kBytesWritten,                ///< To output files; in the File Output Format Counters.
};

/// Named 64-bit totals, in groups. As in Hadoop, a name of more than 64 characters is cut to 63,
/// and a group's name of more than 128 to 127. Not thread-safe.
class Counters {
 public:
  /// One counter.
  struct Entry {
    std::string group;  ///< For a built-in counter, the name of a Java class.
    std::string name;   ///< Unique within the group.
    int64_t value = 0;  ///< The total.

    bool operator==(const Entry&) const = default;
  };

  /// The counter, created at 0 if it is new. The reference is valid until this object is destroyed
  /// or assigned to. Finding a counter that exists allocates nothing.
  int64_t& at(std::string_view group, std::string_view name);
  int64_t& at(TaskCounter counter);

  /// The counter's value, or 0 if there is no such counter.
  int64_t get(std::string_view group, std::string_view name) const;
  int64_t get(TaskCounter counter) const;

  /// Adds each counter of `other` to the one of the same name.
  void merge(const Counters& other);

  /// Every counter, sorted by group and then by name.
  std::vector<Entry> entries() const;

 private:
  /// The slot that holds this counter, or the free one where it belongs.
  size_t find_slot(std::string_view group, std::string_view name) const;
  void grow();

  // An index of positions, not pointers, keeps the class copyable, and a deque never moves a value.
  std::deque<Entry> entries_;
  std::vector<uint32_t> slots_;  // Open addressing: a position in entries_ plus 1, or 0 if free.
};

}  // namespace tusk
