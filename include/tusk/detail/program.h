// A job's stages with their types erased: all that the compiled engine knows of them.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "tusk/detail/file_sink.h"
#include "tusk/detail/key_order.h"
#include "tusk/detail/record.h"
#include "tusk/detail/record_shape.h"
#include "tusk/detail/task.h"

namespace tusk::detail {

/// Runs mappers, and keeps what lasts from one split to the next.
class MapStage {
 public:
  virtual ~MapStage() = default;

  /// Runs a new mapper, picked by its number in the job, over one task's input.
  virtual void run(size_t mapper, InputSource& input) = 0;

  /// Hands on the records that are still held back for combining.
  virtual void finish() = 0;
};

struct Program {
  /// The same in every process of one executable.
  const char* (*name)();

  RecordShape (*input_shape)(size_t mapper);

  /// With no `table_bytes`, there is no combine table.
  std::unique_ptr<MapStage> (*make_map_stage)(Task&, RecordSink&, size_t table_bytes);

  /// Maps one split straight to the output, for a job without reducers.
  void (*map_only)(Task&, size_t mapper, InputSource&, FileSink&);

  /// Combines one partition of a sorted buffer. Null without a combiner.
  void (*combine)(Task&, RecordSource&, RecordSink&);

  void (*reduce)(Task&, RecordSource&, FileSink&);

  /// Null if keys are ordered by their bytes.
  const KeyOrder* order;

  /// Null if each key is a group of its own.
  KeyPredicate same_group;

  /// How many bytes at the start of a record's value `order` and `same_group` need. Null if the
  /// job has neither.
  size_t (*key_bytes_in_value)(const Record&);

  std::string (*describe_key)(const Record&);

  const RecordTypes* map_output;
  const RecordTypes* reduce_output;

  /// Null unless the job has an OutputFormat of its own; then, the types that it takes.
  std::unique_ptr<AnyOutputFormat> (*make_output_format)();
  const RecordTypes* output_format_types;

  /// Records go through the combine table in place of `combine`, and lose their input order there.
  bool uses_table;

  /// `reduce` keeps nothing between groups, so it may run on several key ranges at once.
  bool stateless_reduce;

  /// A group is all the keys between two bounds, whichever others there are.
  bool groups_are_ranges = true;

  /// The mappers keep nothing between records, so a split may be mapped in pieces.
  bool stateless_map = false;

  bool has_partitioner;

  /// Keys that are equal or grouped together are sure to get the same partition.
  bool can_partition;

  /// `combine` writes a fold's partial results, which `reduce` expects and `combine` cannot take.
  bool combiner_folds = false;

  /// The part of a record's value that must stay with its key for it to be compared.
  std::string_view key_in_value(const Record& record) const {
    return record.value().substr(0, key_bytes_in_value != nullptr ? key_bytes_in_value(record) : 0);
  }
};

/// Makes a program findable by name. Runs before `main`, because a task on a cluster node has to
/// find its stages without running the driver.
bool register_program(const Program& program);

}  // namespace tusk::detail
