#include "format/text_input.h"

#include <string>
#include <utility>
#include <vector>

#include "format/bzip2_split.h"
#include "format/input_keys.h"
#include "format/input_settings.h"
#include "format/split_reader.h"
#include "format/text_file.h"
#include "tusk/configuration.h"

namespace tusk {

/// Adds codecs and charsets to a SplitReader. Where it can, it cuts first and converts each record.
/// Where the codec or the charset forbids splits, a file's first split reads the whole file, and
/// its other splits are empty.
class TextInput::Reader final : public RecordReader {
 public:
  Reader(FileSystems& file_systems, const Configuration& conf, size_t buffer_bytes)
      : file_systems_(file_systems),
        delimiter_(conf.get(kDelimiterKey, "")),
        cores_(get_at_least(conf, kMapCoresKey, 1, 1)),
        records_(delimiter_, conf, buffer_bytes),
        file_(file_systems, conf, delimiter_) {}

  void reset(const Split& split) {
    path_ = split.path;
    file_.open(path_);
    is_empty_ = false;
    if (file_.seekable()) return records_.reset(file_.text(), split, file_.origin());
    const bool in_blocks = open_blocks(split);
    if (split.start == 0) {
      records_.reset(file_.text(), {.path = path_}, file_.origin());
    } else if (in_blocks) {
      records_.reset_to_rest(file_.text(), path_, split.start);
    } else {
      is_empty_ = true;
    }
  }

  std::span<const detail::InputRecord> next() override {
    if (is_empty_) return {};
    return file_.record_decoder() != nullptr ? convert(records_.next()) : records_.next();
  }

  uint64_t bytes_read() const override {
    if (is_empty_) return 0;
    return file_.seekable() ? records_.bytes_read() : file_.stored_bytes_read();
  }

  uint64_t skipped_records() const override { return is_empty_ ? 0 : records_.skipped_records(); }

 private:
  /// Narrows a bzip2 file to the split's blocks, if that is possible. Not if one core reads the
  /// whole file, where it would only decode the first block a second time.
  bool open_blocks(const Split& split) {
    if (file_.is_converted() || !codec_for_path(path_)->splittable || split.length == 0)
      return false;
    std::unique_ptr<InputFile> stored = file_systems_.of(path_).open(path_);
    char next = 0;
    if (cores_ == 1 && split.start == 0 && stored->read(split.length, &next, 1) == 0) return false;
    file_.narrow_to(open_bzip2_split(std::move(stored), split, delimiter_, cores_));
    return true;
  }

  std::span<const detail::InputRecord> convert(std::span<const detail::InputRecord> records) {
    text_.clear();
    text_ends_.clear();
    for (const auto& [bytes, offset] : records) {
      file_.record_decoder()->decode(bytes, true, text_, path_, offset);
      text_ends_.push_back(text_.size());
    }
    text_.append(ReadWindow::kPadding, '\0');

    converted_.clear();
    size_t start = 0;
    for (size_t i = 0; i < records.size(); ++i) {
      converted_.push_back({{&text_[start], text_ends_[i] - start}, records[i].offset});
      start = text_ends_[i];
    }
    return converted_;
  }

  FileSystems& file_systems_;
  const std::string delimiter_;
  const size_t cores_;
  SplitReader records_;
  TextFile file_;
  std::string path_;
  bool is_empty_ = true;

  std::string text_;
  std::vector<size_t> text_ends_;
  std::vector<detail::InputRecord> converted_;
};

TextInput::TextInput(FileSystems& file_systems, const Configuration& configuration,
                     size_t buffer_bytes)
    : reader_(std::make_unique<Reader>(file_systems, configuration, buffer_bytes)) {}

TextInput::~TextInput() = default;

RecordReader& TextInput::open(const Split& split) {
  reader_->reset(split);
  return *reader_;
}

}  // namespace tusk
