#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/configuration.h"
#include "tusk/detail/convert.h"
#include "tusk/detail/output.h"
#include "tusk/detail/task.h"
#include "tusk/types.h"

namespace tusk {

/// The part of a Context that does not depend on the stage's types.
class TaskContext {
 public:
  /// Only Tusk makes contexts. tusk/testing.h runs a stage in a test.
  explicit TaskContext(detail::Task& task) : task_(task) {}
  TaskContext(const TaskContext&) = delete;
  TaskContext& operator=(const TaskContext&) = delete;

  /// The job's settings, plus the task's own, such as `mapreduce.task.partition`.
  const Configuration& conf() const { return task_.conf; }

  /// A counter to add to: `context.counter("Rows", "Skipped") += 1`. The reference lasts as long
  /// as the task. Its value is only this process's share; the driver reads the total.
  int64_t& counter(std::string_view group, std::string_view name) {
    progress();
    return task_.counters.at(group, name);
  }

  /// In a mapper, the full path of the file being read. Empty in a reducer.
  const std::string& file() const { return task_.file; }

  /// In a mapper, the byte offset of the current record in its file: Hadoop's input key.
  int64_t offset() const { return static_cast<int64_t>(task_.status.offset); }

  /// The lines of a side file (one given to `-files`) or any other local file, read as input is:
  /// line ends, byte-order marks, `tusk.input.encoding` and compression are all handled.
  std::vector<std::string> read_lines(const std::string& path) const;

  /// Writes a record of any types to this task's file `NAME-r-00000` (or `-m-`) in the output
  /// directory. Slashes in `name` make subdirectories. Not for a combiner or a `parallel` reducer.
  template <class Key, class Value = Nothing>
  void write_to(std::string_view name, const Key& key, const Value& value = {}) {
    using K = detail::Stored<Key>;
    using V = detail::Stored<Value>;
    static_cast<void>(&detail::kWritesNamedOutput<K, V>);
    detail::write_record<K, V>(task_.named->select(name, detail::kRecordTypes<K, V>), key, value);
  }

  /// Says that the task is alive, during long work that neither reads nor writes.
  void progress() { ++task_.status.heartbeats; }

 private:
  detail::Task& task_;
};

/// What a stage that writes keys of type K and values of type V is given.
template <class K, class V = Nothing>
class Context : public TaskContext {
 public:
  /// Only Tusk makes contexts.
  Context(detail::Task& task, const detail::Output<K, V>& output)
      : TaskContext(task), output_(output) {}

  /// Writes a record. Both parts are copied before the call returns. A string may be given as
  /// anything that converts to std::string_view, and a pair, tuple or struct as a list in braces.
  template <class Key = detail::Braced<K>, class Value = detail::Braced<V>>
  [[gnu::always_inline]] void write(const Key& key, const Value& value) {
    output_.write(std::same_as<Key, K> ? static_cast<const void*>(&key) : this,
                  detail::convert<K>(key), detail::convert<V>(value));
  }

  /// Writes a key, when the value is Nothing.
  template <class Key = detail::Braced<K>>
  [[gnu::always_inline]] void write(const Key& key) {
    static_assert(std::same_as<V, Nothing>, "this stage declares a value: call write(key, value)");
    write(key, V());
  }

 private:
  detail::Output<K, V> output_;
};

}  // namespace tusk
