#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "format/input_keys.h"
#include "format/record_reader.h"
#include "format/splits.h"
#include "fs/file_systems.h"
#include "tusk/detail/record_shape.h"

namespace tusk {

/// More can only come from a mistaken setting, and their list would exhaust the memory.
inline constexpr uint64_t kMaxSplits = 10'000'000;

/// One kind of input: how its files are split, and how splits are read. It keeps its buffers
/// between splits, so a worker needs only one.
class SplitFormat {
 public:
  virtual ~SplitFormat() = default;

  /// Appends the splits of `file`, in order; `size` is their size by Hadoop's rule. By default,
  /// cuts as Hadoop does, and leaves a file whole if its codec cannot be split.
  virtual void cut(const FileStatus& file, uint64_t size, std::vector<Split>& splits);

  /// Whether a split of a file that is not compressed can be cut further, at any byte.
  virtual bool starts_anywhere() const { return false; }

  /// The splits of a format that makes up its records and takes no paths.
  virtual std::optional<std::vector<Split>> generate() const { return std::nullopt; }

  /// Splits that follow each other share a map task until it has this many bytes.
  virtual uint64_t task_bytes() const { return 0; }

  /// The records of `split`. The reader is valid until the next call.
  virtual RecordReader& open(const Split& split) = 0;

  /// Whether RecordReader::fields gives the bytes of Writables, and not text.
  virtual bool binary() const { return false; }

  /// Whether extensions mean nothing, and a MapFile's directory stands for its `data` file.
  virtual bool reads_sequence_files() const { return false; }
};

/// Cuts `file` by Hadoop's rule, whatever its name.
void cut_evenly(const FileStatus& file, uint64_t size, std::vector<Split>& splits);

/// Cuts for a format that cannot start inside any compressed file.
void cut_unless_compressed(const FileStatus& file, uint64_t size, std::vector<Split>& splits);

/// The format that `mapreduce.job.inputformat.class` names, or else the default for `shape`.
/// Throws Error if it is unknown, cannot deliver `shape`, or has a bad setting. `file_systems` must
/// outlive it.
std::unique_ptr<SplitFormat> make_split_format(FileSystems& file_systems, const Configuration& conf,
                                               const detail::RecordShape& shape);

}  // namespace tusk
