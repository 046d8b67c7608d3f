#include "format/line_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "codec/codec.h"
#include "format/input_settings.h"
#include "format/text_file.h"
#include "format/text_input.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using detail::InputRecord;

constexpr uint64_t kNoEnd = std::numeric_limits<int64_t>::max();

Configuration with(Configuration conf, std::string_view key, std::string_view value) {
  conf.set(key, value);
  return conf;
}

/// For counting lines: a long one counts, though the mapper will not see it.
Configuration without_skipping(const Configuration& conf) {
  return with(conf, kLineMaxLengthKey, std::to_string(kNoEnd));
}

/// The records of another reader that start in [begin, end).
class RangeReader : public RecordReader {
 public:
  RecordReader& reset(RecordReader& lines, uint64_t begin, uint64_t end) {
    lines_ = &lines;
    begin_ = begin;
    end_ = end;
    done_ = false;
    return *this;
  }

  std::span<const InputRecord> next() override {
    while (!done_) {
      const std::span<const InputRecord> batch = lines_->next();
      const auto first = std::ranges::lower_bound(batch, begin_, {}, &InputRecord::offset);
      const auto last = std::ranges::lower_bound(batch, end_, {}, &InputRecord::offset);
      done_ = batch.empty() || last != batch.end();
      if (first < last) return {first, last};
    }
    return {};
  }

  uint64_t bytes_read() const override { return lines_->bytes_read(); }
  uint64_t skipped_records() const override { return lines_->skipped_records(); }

 private:
  RecordReader* lines_ = nullptr;
  uint64_t begin_ = 0;
  uint64_t end_ = 0;
  bool done_ = true;
};

class TextFormat : public SplitFormat {
 public:
  TextFormat(FileSystems& file_systems, const Configuration& conf)
      : text_(file_systems, conf), header_lines_(get_at_least(conf, kHeaderLinesKey, 0, 0)) {
    constexpr size_t kHeaderReadBytes = 4096;
    if (header_lines_ > 0) header_.emplace(file_systems, without_skipping(conf), kHeaderReadBytes);
  }

  bool starts_anywhere() const override { return true; }

  RecordReader& open(const Split& split) override {
    if (!header_) return text_.open(split);
    return body_.reset(text_.open(split), end_of_header(split), kNoEnd);
  }

 private:
  /// An offset above those of the header lines in `split`, and not above any other line's.
  uint64_t end_of_header(const Split& split) {
    int64_t left = header_lines_;
    if (split.start > 0) skip({.path = split.path, .length = split.start}, left);
    return left > 0 ? skip(split, left) : 0;
  }

  /// Takes the lines of `split` off `left`, down to 0. Returns an offset just above the last one's.
  uint64_t skip(const Split& split, int64_t& left) {
    RecordReader& reader = header_->open(split);
    uint64_t end = 0;
    while (left > 0) {
      const std::span<const InputRecord> batch = reader.next();
      if (batch.empty()) break;
      const int64_t count = std::min<int64_t>(left, std::ssize(batch));
      left -= count;
      end = batch[count - 1].offset + 1;
    }
    return end;
  }

  TextInput text_;
  const int64_t header_lines_;
  std::optional<TextInput> header_;
  RangeReader body_;
};

class CombineTextFormat final : public TextFormat {
 public:
  CombineTextFormat(FileSystems& file_systems, const Configuration& conf)
      : TextFormat(file_systems, conf), max_size_(conf.get_bytes(kSplitMaxSizeKey, 0)) {}

  void cut(const FileStatus& file, uint64_t size, std::vector<Split>& splits) override {
    if (max_size_ == 0 || codec_for_path(file.path) != nullptr)
      return TextFormat::cut(file, size, splits);
    uint64_t start = 0;
    do {
      const uint64_t left = file.size - start;
      const uint64_t length = left <= max_size_ ? left : std::min(max_size_, left / 2);
      splits.push_back({.path = file.path, .start = start, .length = length});
      start += length;
    } while (start < file.size);
  }

  uint64_t task_bytes() const override { return max_size_ == 0 ? kNoEnd : max_size_; }

 private:
  const uint64_t max_size_;
};

/// A split runs from the offset of its first line to that of the next split's.
class NLineFormat final : public SplitFormat {
 public:
  NLineFormat(FileSystems& file_systems, const Configuration& conf)
      : lines_per_map_(get_at_least(conf, kLinesPerMapKey, 1, 1)),
        header_lines_(get_at_least(conf, kHeaderLinesKey, 0, 0)),
        file_(file_systems, conf),
        all_lines_(file_systems, without_skipping(conf)),
        text_(file_systems, conf) {}

  void cut(const FileStatus& file, uint64_t /*size*/, std::vector<Split>& splits) override {
    file_.open(file.path);
    RecordReader& reader = all_lines_.open({.path = file.path});
    int64_t lines = -header_lines_;
    for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
      for (const auto& [bytes, offset] : batch) {
        if (lines > 0) splits.back().length = offset - splits.back().start;
        if (++lines <= 0) continue;
        if ((lines - 1) % lines_per_map_ == 0)
          splits.push_back({.path = file.path, .start = offset});
        const uint64_t end = file_.seekable() ? file.size : offset + bytes.size() + 1;
        splits.back().length = std::max(end, offset + 1) - splits.back().start;
      }
      if (splits.size() > kMaxSplits) {
        throw Error(fmt::format("Input {} makes more than {} splits; raise {}", file.path,
                                kMaxSplits, kLinesPerMapKey));
      }
    }
  }

  RecordReader& open(const Split& split) override {
    const uint64_t end = split.start + split.length;
    Split covering{.path = split.path};
    file_.open(split.path);
    if (file_.seekable()) {
      // A text split owns the lines that start in (start, start + length], and the one at 0.
      covering.start = std::max<uint64_t>(split.start, 1) - 1;
      covering.length = std::max<uint64_t>(end - 1 - covering.start, 1);
    }
    return range_.reset(text_.open(covering), split.start, end);
  }

 private:
  const int64_t lines_per_map_;
  const int64_t header_lines_;
  TextFile file_;
  TextInput all_lines_;
  TextInput text_;
  RangeReader range_;
};

class KeyValueFormat final : public TextFormat, private RangeReader {
 public:
  KeyValueFormat(FileSystems& file_systems, const Configuration& conf)
      : TextFormat(file_systems, conf),
        separator_(get_separator(conf, kKeyValueSeparatorKey, '\t')) {}

  RecordReader& open(const Split& split) override {
    return reset(TextFormat::open(split), 0, kNoEnd);
  }

 private:
  std::span<const std::string_view> fields(const InputRecord& record) override {
    const std::string_view line = record.bytes;
    const size_t at = std::min(line.find(separator_), line.size());
    pair_ = {line.substr(0, at), line.substr(std::min(at + 1, line.size()))};
    return pair_;
  }

  const char separator_;
  std::array<std::string_view, 2> pair_;
};

}  // namespace

std::unique_ptr<SplitFormat> make_text_format(FileSystems& file_systems, const Configuration& conf,
                                              const detail::RecordShape& /*shape*/) {
  return std::make_unique<TextFormat>(file_systems, conf);
}

std::unique_ptr<SplitFormat> make_combine_text_format(FileSystems& file_systems,
                                                      const Configuration& conf,
                                                      const detail::RecordShape& /*shape*/) {
  return std::make_unique<CombineTextFormat>(file_systems, conf);
}

std::unique_ptr<SplitFormat> make_n_line_format(FileSystems& file_systems,
                                                const Configuration& conf,
                                                const detail::RecordShape& /*shape*/) {
  return std::make_unique<NLineFormat>(file_systems, with(conf, kDelimiterKey, ""));
}

std::unique_ptr<SplitFormat> make_key_value_format(FileSystems& file_systems,
                                                   const Configuration& conf,
                                                   const detail::RecordShape& /*shape*/) {
  return std::make_unique<KeyValueFormat>(file_systems, conf);
}

}  // namespace tusk
