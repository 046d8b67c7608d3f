#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "format/owned_starts.h"
#include "format/read_window.h"
#include "format/record_cutter.h"
#include "format/record_reader.h"
#include "format/splits.h"
#include "fs/file.h"

namespace tusk {

/// Delivers the records that a split owns, and applies the limits on their length.
class SplitReader final : public RecordReader {
 public:
  /// An empty `delimiter` means LF, CRLF and CR.
  SplitReader(std::string delimiter, const Configuration& configuration, size_t read_size);

  /// Starts on `split` of `file`, whose text begins at `origin`, after any byte-order mark.
  void reset(InputFile& file, const Split& split, uint64_t origin);

  /// Starts on all that `file` holds from `start` on, where a later record than its first begins.
  void reset_to_rest(InputFile& file, const std::string& path, uint64_t start);

  std::span<const detail::InputRecord> next() override;
  uint64_t bytes_read() const override;
  uint64_t skipped_records() const override { return skipped_; }

 private:
  std::span<detail::InputRecord> select(std::span<detail::InputRecord> records);
  void read_more();
  [[noreturn]] void throw_too_long(uint64_t start) const;

  const size_t read_size_;
  const uint64_t max_size_;   ///< A longer record is an error.
  const uint64_t skip_size_;  ///< A record this long, with its terminator, is skipped.
  ReadWindow window_;
  RecordCutter cutter_;

  Split split_;
  uint64_t origin_ = 0;
  OwnedStarts owned_;
  uint64_t skipped_ = 0;
  bool done_ = true;
};

}  // namespace tusk
