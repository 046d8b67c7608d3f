#include "format/byte_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "codec/decompressed_file.h"
#include "format/input_settings.h"
#include "format/read_window.h"
#include "format/text_input.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using detail::InputRecord;

constexpr size_t kReadBytes = TextInput::kBufferBytes;

/// A record belongs to the split that it starts in.
class FixedLengthFormat final : public SplitFormat, private RecordReader {
 public:
  FixedLengthFormat(FileSystems& file_systems, const Configuration& conf)
      : file_systems_(file_systems), length_(get_at_least(conf, kRecordLengthKey, 1, 0)) {}

  void cut(const FileStatus& file, uint64_t size, std::vector<Split>& splits) override {
    cut_unless_compressed(file, size, splits);
  }
  bool starts_anywhere() const override { return true; }

  RecordReader& open(const Split& split) override {
    split_ = split;
    file_ = open_decompressed(file_systems_, split.path);
    compressed_ = codec_for_path(split.path) != nullptr;
    next_ = (split.start + length_ - 1) / length_ * length_;
    end_ = compressed_ || split.length == 0 ? std::numeric_limits<uint64_t>::max()
                                            : split.start + split.length;
    window_.reset(*file_, next_);
    return *this;
  }

 private:
  std::span<const InputRecord> next() override {
    if (next_ >= end_) return {};
    while (window_.end() - next_ < length_ && !window_.at_end_of_file())
      window_.advance(next_, kReadBytes);
    size_t count = 0;
    for (; count < records_.size() && next_ < end_ && window_.end() - next_ >= length_;
         next_ += length_) {
      records_[count++] = {{window_.at(next_), length_}, next_};
    }
    if (count > 0) return {records_.data(), count};
    if (!compressed_) check_not_shorter(split_, window_.end());
    if (window_.end() == next_) return {};
    throw Error(fmt::format(
        "Partial record(length = {}) found at the end of {}, at offset {}. Check that the file is "
        "complete and that {}, which is {}, counts any line end",
        window_.end() - next_, split_.path, next_, kRecordLengthKey, length_));
  }

  uint64_t bytes_read() const override {
    return compressed_ ? file_->stored_bytes_read() : std::min(next_, end_) - split_.start;
  }

  uint64_t skipped_records() const override { return 0; }

  FileSystems& file_systems_;
  const uint64_t length_;
  ReadWindow window_{2 * kReadBytes};
  std::array<InputRecord, 512> records_{};
  Split split_;
  std::unique_ptr<DecompressedFile> file_;
  bool compressed_ = false;
  uint64_t next_ = 0;
  uint64_t end_ = 0;
};

class WholeFileFormat final : public SplitFormat, private RecordReader {
 public:
  WholeFileFormat(FileSystems& file_systems, const Configuration& conf)
      : file_systems_(file_systems), max_size_(get_record_max(conf)) {}

  void cut(const FileStatus& file, uint64_t /*size*/, std::vector<Split>& splits) override {
    if (codec_for_path(file.path) == nullptr) check_size(file.path, file.size);
    splits.push_back({.path = file.path, .length = file.size});
  }

  RecordReader& open(const Split& split) override {
    split_ = split;
    file_ = open_decompressed(file_systems_, split.path);
    window_.reset(*file_, 0);
    return *this;
  }

 private:
  std::span<const InputRecord> next() override {
    if (window_.at_end_of_file()) return {};
    while (!window_.at_end_of_file()) {
      window_.advance(0, kReadBytes);
      check_size(split_.path, window_.end());
    }
    check_not_shorter(split_, file_->stored_bytes_read());
    record_ = {{window_.at(0), window_.end()}, 0};
    return {&record_, 1};
  }

  uint64_t bytes_read() const override { return file_->stored_bytes_read(); }
  uint64_t skipped_records() const override { return 0; }

  void check_size(const std::string& path, uint64_t size) const {
    if (size <= max_size_) return;
    throw Error(
        fmt::format("Input {} is one record, and is longer than {} bytes. Raise {} to read it",
                    path, max_size_, kRecordMaxKey));
  }

  FileSystems& file_systems_;
  const uint64_t max_size_;
  ReadWindow window_{2 * kReadBytes};
  Split split_;
  std::unique_ptr<DecompressedFile> file_;
  InputRecord record_{};
};

}  // namespace

std::unique_ptr<SplitFormat> make_fixed_length_format(FileSystems& file_systems,
                                                      const Configuration& conf,
                                                      const detail::RecordShape& /*shape*/) {
  return std::make_unique<FixedLengthFormat>(file_systems, conf);
}

std::unique_ptr<SplitFormat> make_whole_file_format(FileSystems& file_systems,
                                                    const Configuration& conf,
                                                    const detail::RecordShape& /*shape*/) {
  return std::make_unique<WholeFileFormat>(file_systems, conf);
}

}  // namespace tusk
