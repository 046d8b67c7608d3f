#include "format/text_input.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "codec/decompressed_file.h"
#include "format/byte_order_mark.h"
#include "format/bzip2_split.h"
#include "format/decoded_file.h"
#include "format/decoder.h"
#include "format/input_keys.h"
#include "format/input_settings.h"
#include "format/split_reader.h"
#include "tusk/configuration.h"

namespace tusk {
namespace {

/// Whether `delimiter` can be found before conversion. In GB18030, Big5 and their kin, the ASCII
/// bytes from `0` up also occur inside other characters.
bool is_unambiguous(std::string_view delimiter) {
  return std::ranges::all_of(delimiter, [](unsigned char byte) { return byte < '0'; });
}

}  // namespace

/// Adds codecs and charsets to a SplitReader. Where it can, it cuts first and converts each record.
/// Where the codec or the charset forbids splits, a file's first split reads the whole file, and
/// its other splits are empty.
class TextInput::Reader final : public RecordReader {
 public:
  Reader(const Configuration& configuration, const std::string& delimiter, size_t buffer_bytes)
      : delimiter_(delimiter),
        cores_(get_at_least(configuration, kMapCoresKey, 1, 1)),
        records_(delimiter, configuration, buffer_bytes) {
    const std::string charset = configuration.get(kEncodingKey, "");
    if (charset.empty()) return;
    set_decoder_.emplace(charset);
    can_cut_first_ = set_decoder_->extends_ascii() && is_unambiguous(delimiter);
  }

  void reset(FileSystems& file_systems, const Split& split) {
    path_ = split.path;
    file_ = open_decompressed(file_systems, path_);
    const Codec* const codec = codec_for_path(path_);
    compressed_ = codec != nullptr;
    const std::optional<ByteOrderMark> mark = read_byte_order_mark(*file_, path_);
    const uint64_t origin = mark ? mark->bytes.size() : 0;
    if (mark ? mark->charset.empty() : !set_decoder_) {
      mode_ = Mode::kRaw;
      start_cutting(file_systems, split, codec, origin);
    } else if (!mark && can_cut_first_) {
      mode_ = Mode::kConvertRecords;
      set_decoder_->reset();
      start_cutting(file_systems, split, codec, origin);
    } else if (split.start == 0) {
      mode_ = Mode::kConvertFile;
      Decoder& decoder = mark ? mark_decoder_.emplace(std::string(mark->charset)) : *set_decoder_;
      records_.reset(decoded_file_.emplace(*file_, path_, origin, decoder), {.path = path_}, 0);
    } else {
      mode_ = Mode::kEmpty;
    }
  }

  std::span<const detail::InputRecord> next() override {
    if (mode_ == Mode::kEmpty) return {};
    return mode_ == Mode::kConvertRecords ? convert(records_.next()) : records_.next();
  }

  uint64_t bytes_read() const override {
    if (mode_ == Mode::kEmpty) return 0;
    return compressed_ || mode_ == Mode::kConvertFile ? file_->stored_bytes_read()
                                                      : records_.bytes_read();
  }

  uint64_t skipped_records() const override {
    return mode_ == Mode::kEmpty ? 0 : records_.skipped_records();
  }

 private:
  enum class Mode { kRaw, kConvertRecords, kConvertFile, kEmpty };

  void start_cutting(FileSystems& file_systems, const Split& split, const Codec* codec,
                     uint64_t origin) {
    if (codec == nullptr) return records_.reset(*file_, split, origin);
    const bool in_blocks =
        codec->splittable && split.length > 0 && open_blocks(file_systems, split);
    if (split.start == 0) {
      records_.reset(*file_, {.path = path_}, origin);
    } else if (in_blocks) {
      records_.reset_to_rest(*file_, path_, split.start);
    } else {
      mode_ = Mode::kEmpty;
    }
  }

  /// Replaces file_ with the split's bzip2 blocks. Not if one core reads the whole file, which
  /// would only decode the first block a second time.
  bool open_blocks(FileSystems& file_systems, const Split& split) {
    std::unique_ptr<InputFile> stored = file_systems.of(path_).open(path_);
    char next = 0;
    if (cores_ == 1 && split.start == 0 && stored->read(split.length, &next, 1) == 0) return false;
    file_ = open_bzip2_split(std::move(stored), split, delimiter_, cores_);
    return true;
  }

  std::span<const detail::InputRecord> convert(std::span<const detail::InputRecord> records) {
    text_.clear();
    text_ends_.clear();
    for (const auto& [bytes, offset] : records) {
      set_decoder_->decode(bytes, true, text_, path_, offset);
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

  const std::string delimiter_;
  const size_t cores_;
  SplitReader records_;
  std::optional<Decoder> set_decoder_;   ///< For tusk.input.encoding.
  std::optional<Decoder> mark_decoder_;  ///< For the file's byte-order mark.
  bool can_cut_first_ = false;

  Mode mode_ = Mode::kEmpty;
  std::string path_;
  bool compressed_ = false;
  std::unique_ptr<DecompressedFile> file_;
  std::optional<DecodedFile> decoded_file_;

  std::string text_;
  std::vector<size_t> text_ends_;
  std::vector<detail::InputRecord> converted_;
};

TextInput::TextInput(FileSystems& file_systems, const Configuration& configuration,
                     size_t buffer_bytes)
    : file_systems_(file_systems),
      reader_(std::make_unique<Reader>(configuration, configuration.get(kDelimiterKey, ""),
                                       buffer_bytes)) {}

TextInput::~TextInput() = default;

RecordReader& TextInput::open(const Split& split) {
  reader_->reset(file_systems_, split);
  return *reader_;
}

}  // namespace tusk
