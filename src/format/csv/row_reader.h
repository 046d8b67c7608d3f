#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/csv/field_cutter.h"
#include "format/csv/quoting.h"
#include "format/owned_starts.h"
#include "format/read_window.h"
#include "format/record_cutter.h"
#include "format/splits.h"
#include "format/text_file.h"

namespace tusk {

/// Finds the rows of a CSV file: first those at its top, then those that a split owns.
class RowReader {
 public:
  RowReader(const Configuration& conf, size_t read_size);

  /// Starts at the top of `file`, which must stay open.
  void reset(TextFile& file, const Split& split);

  /// The next line or row at the top, valid until the next call. Nothing at the end of the file.
  std::optional<std::string_view> peek_line() { return peek(Quoting::kIgnored); }
  std::optional<std::string_view> peek_row(CsvDialect dialect);

  /// Passes what was peeked at.
  void skip() { top_ = after_peeked_; }

  /// Goes to the split's rows, of which there are none above the last skip().
  void start_rows(CsvDialect dialect);

  /// The next rows that are not empty, valid until the next call. Empty at the end of the split.
  std::span<const detail::InputRecord> next();

  /// Where the peeked line or row starts.
  uint64_t top() const { return top_; }

  /// The offset that has been reached.
  uint64_t position() const { return cutter_.scanned(); }
  bool done() const { return done_; }

 private:
  std::optional<std::string_view> peek(Quoting quoting);
  std::span<detail::InputRecord> select(std::span<detail::InputRecord> rows);
  void read_more();
  void check_pending_size() const;
  [[noreturn]] void throw_too_long(std::string_view row, uint64_t start) const;

  const size_t read_size_;
  const uint64_t max_row_;
  ReadWindow window_;
  RecordCutter cutter_{""};

  TextFile* file_ = nullptr;
  Split split_;
  CsvDialect dialect_;
  uint64_t top_ = 0;
  uint64_t after_peeked_ = 0;
  OwnedStarts owned_;
  bool done_ = true;

  /// Where the last split began. No search goes back past it, so a worker reads no byte twice in
  /// its searches, even if no quote tells anything.
  std::string known_path_;
  QuotePlace known_;
};

}  // namespace tusk
