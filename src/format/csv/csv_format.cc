#include "format/csv/csv_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "format/csv/field_cutter.h"
#include "format/csv/field_table.h"
#include "format/csv/row_reader.h"
#include "format/input_settings.h"
#include "format/text_file.h"
#include "format/text_input.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using Fields = std::span<const std::string_view>;

bool can_separate(char c) { return c != '"' && c != '\n' && c != '\r'; }

/// Advice, if `row` looks as if another separator cut it into `least` fields or more.
std::string suggest_separator(std::string_view row, CsvDialect dialect, size_t least) {
  for (const char other : {',', ';', '\t', '|', '\1'}) {
    if (other == dialect.separator) continue;
    try {
      if (FieldCutter().cut(row, {other, dialect.quotes}).size() < std::max<size_t>(least, 2))
        continue;
    } catch (const Error&) {
      continue;  // The quotes do not fit this separator.
    }
    return fmt::format(
        ". The row seems to be separated by {}; if so, set the Csv's separator or {} to that",
        quote({&other, 1}), kCsvSeparatorKey);
  }
  return "";
}

class CsvFormat final : public SplitFormat, private RecordReader {
 public:
  CsvFormat(FileSystems& file_systems, const Configuration& conf, size_t wanted)
      : set_dialect_{get_separator(conf, kCsvSeparatorKey, ','), conf.get(kCsvQuotesKey, true)},
        header_lines_(get_at_least(conf, kHeaderLinesKey, 0, 0)),
        wanted_(wanted),
        file_(file_systems, conf),
        rows_(conf, TextInput::kBufferBytes),
        picked_(wanted) {
    if (!can_separate(set_dialect_.separator)) {
      throw Error(fmt::format("{} cannot be a quote or a line end", kCsvSeparatorKey));
    }
    const std::string names = conf.get(kCsvColumnsKey, "");
    if (names.empty()) return;
    try {
      for (const std::string_view name : cutter_.cut(names, {})) names_.emplace_back(name);
    } catch (const Error& error) {
      throw Error(fmt::format("{} is not a CSV row. {}", kCsvColumnsKey, error.what()));
    }
    if (names_.size() != wanted_) {
      throw Error(
          fmt::format("The Csv's columns ({}) are {} names, but the mapper's row has {} fields; "
                      "name one column for each",
                      kCsvColumnsKey, names_.size(), wanted_));
    }
  }

  void cut(const FileStatus& file, uint64_t size, std::vector<Split>& splits) override {
    cut_unless_compressed(file, size, splits);
  }
  bool starts_anywhere() const override { return true; }

  RecordReader& open(const Split& split) override {
    split_ = split;
    waiting_ = {};
    file_.open(split.path);
    decoder_ = file_.record_decoder();
    rows_.reset(file_, split);
    read_top();
    rows_.start_rows(dialect_);
    return *this;
  }

 private:
  std::span<const detail::InputRecord> next() override {
    if (waiting_.empty()) waiting_ = rows_.next();
    if (decoder_ != nullptr) return std::exchange(waiting_, {});
    tabled_ = waiting_.first(table_.fill(waiting_, dialect_, width_));
    waiting_ = waiting_.subspan(tabled_.size());
    return tabled_;
  }

  Fields fields(const detail::InputRecord& record) override {
    const std::string_view* all =
        decoder_ == nullptr ? table_.find(&record - tabled_.data()) : nullptr;
    return all != nullptr ? pick(all) : cut_alone(record);
  }

  Fields pick(const std::string_view* all) {
    if (names_.empty()) return {all, wanted_};
    std::ranges::transform(columns_, picked_.begin(), [&](size_t column) { return all[column]; });
    return picked_;
  }

  [[gnu::noinline]] Fields cut_alone(const detail::InputRecord& record) {
    const Fields all = cut_row(record.bytes, record.offset, width_);
    if (all.size() != width_) throw_wrong_count(record.bytes, all.size());
    return pick(all.data());
  }

  uint64_t bytes_read() const override {
    if (!file_.seekable()) return split_.start == 0 ? file_.stored_bytes_read() : 0;
    if (rows_.done()) return split_.length;
    return std::clamp(rows_.position(), split_.start, split_.start + split_.length) - split_.start;
  }

  uint64_t skipped_records() const override { return 0; }

  Fields cut_row(std::string_view row, uint64_t offset, size_t expected) {
    if (decoder_ != nullptr) {
      converted_.clear();
      decoder_->decode(row, true, converted_, split_.path, offset);
      row = converted_;
    }
    try {
      return cutter_.cut(row, dialect_);
    } catch (const Error& error) {
      throw Error(error.what() + suggest_separator(row, dialect_, expected));
    }
  }

  /// Reads what comes before a file's rows.
  void read_top() {
    dialect_ = set_dialect_;
    width_ = wanted_;
    // Excel takes the separator from a first line such as `sep=;`.
    int64_t lines = header_lines_;
    if (const auto line = rows_.peek_line();
        line && line->size() == 5 && line->starts_with("sep=") && can_separate(line->back())) {
      dialect_.separator = line->back();
      lines = std::max<int64_t>(lines, 1);
    }
    for (; lines > 0 && rows_.peek_line(); --lines) rows_.skip();
    if (names_.empty()) return;
    const std::optional<std::string_view> header = rows_.peek_row(dialect_);
    if (!header) return;
    try {
      find_columns(*header);
    } catch (const Error& error) {
      throw Error(fmt::format("In the header row of {}: {}", split_.path, error.what()));
    }
    rows_.skip();
  }

  void find_columns(std::string_view header) {
    const Fields found = cut_row(header, rows_.top(), wanted_);
    width_ = found.size();
    columns_.clear();
    for (const std::string& name : names_) {
      const auto count = std::ranges::count(found, name);
      if (count != 1) throw_bad_name(name, count, found, header);
      columns_.push_back(std::ranges::find(found, name) - found.begin());
    }
  }

  [[noreturn]] void throw_bad_name(const std::string& name, int64_t count, Fields found,
                                   std::string_view header) const {
    constexpr size_t kShownNames = 100;
    std::string list;
    for (const std::string_view other : found.first(std::min(found.size(), kShownNames))) {
      list += (list.empty() ? "" : ", ") + quote(other);
    }
    if (found.size() > kShownNames) list += fmt::format(" and {} more", found.size() - kShownNames);
    if (count > 1) {
      throw Error(fmt::format("{} columns are named {}; rename all but one. The names are {}",
                              count, quote(name), list));
    }
    throw Error(fmt::format("no column is named {}. The names are {}{}", quote(name), list,
                            suggest_separator(header, dialect_, std::max(wanted_, width_ + 1))));
  }

  [[noreturn]] void throw_wrong_count(std::string_view row, size_t count) const {
    std::string advice = suggest_separator(row, dialect_, width_);
    if (advice.empty()) {
      advice = count < width_ ? ". Mend the row, or skip lines above the rows with header_lines"
                              : ". Put quotes around a field that holds the separator";
      if (count > width_ && names_.empty()) advice += ", or name the columns that you want";
    }
    throw Error(fmt::format("The row has {} field{}, but {} has {}{}", count, count == 1 ? "" : "s",
                            names_.empty() ? "the mapper's row" : "the file's header row", width_,
                            advice));
  }

  const CsvDialect set_dialect_;
  const int64_t header_lines_;
  const size_t wanted_;  ///< How many fields the mapper takes.
  std::vector<std::string> names_;
  TextFile file_;
  RowReader rows_;
  FieldTable table_;
  FieldCutter cutter_;
  std::vector<std::string_view> picked_;
  std::string converted_;

  // Of the open file:
  Split split_;
  CsvDialect dialect_;
  Decoder* decoder_ = nullptr;
  size_t width_ = 0;
  std::vector<size_t> columns_;
  std::span<const detail::InputRecord> tabled_;   ///< The rows whose fields table_ has.
  std::span<const detail::InputRecord> waiting_;  ///< Those found after them.
};

}  // namespace

std::unique_ptr<SplitFormat> make_csv_format(FileSystems& file_systems, const Configuration& conf,
                                             const detail::RecordShape& shape) {
  if (shape.fields == 0) throw Error("The mapper's row has no fields; give it one for each column");
  return std::make_unique<CsvFormat>(file_systems, conf, shape.fields);
}

}  // namespace tusk
