#include "format/csv/row_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "format/input_settings.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using detail::InputRecord;

constexpr std::string_view kRowMaxKey = "tusk.input.csv.row.max";

/// Each split of a file without quotes looks back this far: a sixteenth of its usual size.
constexpr uint64_t kDefaultRowMax = 2 << 20;

/// How much is read at a time for the rows at the top.
constexpr size_t kSmallRead = 4096;

Quoting outside(CsvDialect dialect) {
  return dialect.quotes ? Quoting::kOutside : Quoting::kIgnored;
}

}  // namespace

RowReader::RowReader(const Configuration& conf, size_t read_size)
    : read_size_(read_size),
      max_row_(get_limit(conf, kRowMaxKey, kDefaultRowMax)),
      window_(2 * read_size) {}

void RowReader::reset(TextFile& file, const Split& split) {
  file_ = &file;
  split_ = split;
  top_ = file.origin();
  window_.reset(file.text(), top_);
  done_ = true;
}

std::optional<std::string_view> RowReader::peek_row(CsvDialect dialect) {
  dialect_ = dialect;
  std::optional<std::string_view> row;
  while ((row = peek(outside(dialect))) && row->empty()) skip();
  return row;
}

std::optional<std::string_view> RowReader::peek(Quoting quoting) {
  if (quoting == Quoting::kIgnored) dialect_.quotes = false;
  cutter_.seek_lines(top_, quoting);
  while (true) {
    const std::span<const InputRecord> rows = cutter_.cut(window_);
    if (!rows.empty()) {
      if (rows[0].bytes.size() > max_row_) throw_too_long(rows[0].bytes, top_);
      after_peeked_ = rows.size() > 1 ? rows[1].offset : cutter_.pending();
      return rows[0].bytes;
    }
    after_peeked_ = top_;
    if (window_.at_end_of_file()) return std::nullopt;
    check_pending_size();
    window_.advance(top_, std::min(read_size_, kSmallRead));
  }
}

void RowReader::start_rows(CsvDialect dialect) {
  dialect_ = dialect;
  if (!file_->seekable()) {
    if (split_.start > 0) return;  // The first split reads it all.
    split_.length = 0;
  }
  owned_ = OwnedStarts(split_, file_->origin());
  done_ = false;
  if (split_.start <= top_) return cutter_.seek_lines(top_, outside(dialect));

  Quoting quoting = Quoting::kIgnored;
  if (dialect.quotes) {
    if (known_path_ != split_.path || known_.offset > split_.start) known_ = {.offset = top_};
    quoting = find_quoting(file_->text(), split_.start, known_, dialect.separator, max_row_);
    known_path_ = split_.path;
    known_ = {split_.start, quoting};
  }
  cutter_.seek_lines(split_.start, quoting);
  window_.reset(file_->text(), split_.start);
}

std::span<const InputRecord> RowReader::next() {
  while (!done_) {
    std::span<InputRecord> rows = cutter_.cut(window_);
    if (rows.empty()) {
      read_more();
      continue;
    }
    done_ = cutter_.pending() > owned_.last;
    // Most batches lie inside the split, are shorter than the limit and have no empty row.
    const uint64_t start = rows.front().offset;
    if (done_ || start <= owned_.first || cutter_.pending() - start > max_row_ ||
        std::ranges::any_of(rows, [](const InputRecord& row) { return row.bytes.empty(); })) {
      rows = select(rows);
    }
    if (!rows.empty()) return rows;
  }
  return {};
}

std::span<InputRecord> RowReader::select(std::span<InputRecord> rows) {
  size_t kept = 0;
  for (const auto [bytes, start] : rows) {
    if (!owned_.holds(start) || bytes.empty()) continue;
    if (bytes.size() > max_row_) throw_too_long(bytes, start);
    rows[kept++] = {bytes, start == file_->origin() ? 0 : start};
  }
  return rows.first(kept);
}

void RowReader::read_more() {
  if (window_.at_end_of_file()) {
    check_not_shorter(split_, window_.end());
    done_ = true;
    return;
  }
  const bool owned = cutter_.pending() >= owned_.first;
  done_ = (owned ? cutter_.pending() : cutter_.scanned()) > owned_.last;
  if (done_) return;
  if (owned) check_pending_size();
  window_.advance(owned ? cutter_.pending() : cutter_.scanned(),
                  owned_.read_size(window_.end(), read_size_));
}

void RowReader::check_pending_size() const {
  // The last byte scanned may be the CR of a CRLF.
  if (cutter_.scanned() - cutter_.pending() <= max_row_ + 1) return;
  throw_too_long({window_.at(cutter_.pending()), window_.at(cutter_.scanned())}, cutter_.pending());
}

void RowReader::throw_too_long(std::string_view row, uint64_t start) const {
  std::string cause;
  try {
    FieldCutter().cut(row, dialect_);
  } catch (const Error& error) {
    cause = fmt::format(". A quote may be the cause. {}", error.what());
  }
  throw Error(
      fmt::format("The row at offset {} of {} is longer than {} bytes; raise {} to read it{}",
                  start == file_->origin() ? 0 : start, split_.path, max_row_, kRowMaxKey, cause));
}

}  // namespace tusk
