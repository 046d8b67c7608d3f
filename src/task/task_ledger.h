#pragma once

#include <atomic>
#include <cstdint>

#include "base/pages.h"

namespace tusk {

enum class TaskKind { kMap, kReduce };

/// When each task ran and how much it did, in memory that workers share with their parent. So the
/// parent can show it while they run, and after one has crashed.
class TaskLedger {
 public:
  /// Several workers may add to the entry of one task.
  struct Entry {
    std::atomic<int64_t> started;
    std::atomic<int64_t> finished;
    std::atomic<int32_t> workers;
    std::atomic<uint64_t> input_records;
    std::atomic<uint64_t> input_bytes;
    std::atomic<uint64_t> output_records;

    void begin();
    void end(uint64_t records_in, uint64_t bytes_in, uint64_t records_out);
  };

  TaskLedger(int map_count, int reducer_count)
      : maps(map_count), reducers(reducer_count), entries_(maps + reducers) {}

  Entry& of(TaskKind kind, int number) const {
    return entries_[kind == TaskKind::kMap ? number : maps + number];
  }

  const int maps;
  const int reducers;

 private:
  SharedArray<Entry> entries_;
};

/// Milliseconds since 1970.
int64_t now_in_ms();

}  // namespace tusk
