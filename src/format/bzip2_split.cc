// A split owns the blocks whose marks begin in it. Its text runs from the first sure record end in
// those blocks to the first one in the blocks after them. Neighbours look at the same bytes for the
// cut between them, so they agree on it without reading backwards.
#include "format/bzip2_split.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "codec/bzip2_blocks.h"

namespace tusk {
namespace {

/// Finds the first place in some text where a record ends, whatever came before that text.
class CutFinder {
 public:
  explicit CutFinder(std::string delimiter) : delimiter_(std::move(delimiter)) {}

  /// How many bytes decide whether a record ends.
  size_t reach() const { return 2 * std::max<size_t>(delimiter_.size(), 1); }

  /// Takes more of the text, and gives the place if it is in there.
  std::optional<size_t> feed(std::string_view more) {
    const size_t kept = text_.size();
    text_ += more;
    const std::optional<size_t> cut = delimiter_.empty() ? find_line_end() : find_delimiter_end();
    if (cut) return *cut - kept;
    text_.erase(0, text_.size() - std::min(text_.size(), reach()));
    return std::nullopt;
  }

 private:
  std::optional<size_t> find_line_end() const {
    const size_t at = text_.find_first_of("\r\n");
    if (at == std::string::npos) return std::nullopt;
    if (text_[at] == '\n') return at + 1;
    if (at + 1 == text_.size()) return std::nullopt;
    return at + (text_[at + 1] == '\n' ? 2 : 1);
  }

  /// A delimiter counts for sure if no earlier one overlaps it, as they do in `;;;` for `;;`.
  std::optional<size_t> find_delimiter_end() const {
    size_t free_from = delimiter_.size() - 1;  // One may have begun just before the text.
    for (size_t at = text_.find(delimiter_); at != std::string::npos;
         at = text_.find(delimiter_, at + 1)) {
      if (at >= free_from) return at + delimiter_.size();
      free_from = at + delimiter_.size();
    }
    return std::nullopt;
  }

  const std::string delimiter_;
  std::string text_;
};

class Bzip2Split final : public DecompressedFile {
 public:
  Bzip2Split(std::unique_ptr<InputFile> file, const Split& split, const std::string& delimiter,
             size_t threads)
      : file_(std::move(file)),
        split_(split),
        blocks_(*file_, split.start, split.start + split.length, threads),
        start_finder_(delimiter),
        end_finder_(delimiter),
        started_(split.start == 0),
        text_offset_(split.start) {}

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    size_t done = 0;
    while (true) {
      const uint64_t start = std::min<uint64_t>(offset + done - text_offset_, text_.size());
      done += text_.copy(buffer + done, size - done, start);
      if (done == size || ended_) return done;
      text_offset_ += text_.size();
      text_ = next_text();
    }
  }

  uint64_t stored_bytes_read() const override {
    if (ended_) return split_.length;
    return std::clamp(blocks_.offset(), split_.start, split_.start + split_.length) - split_.start;
  }

 private:
  /// The part of the next block that belongs to this split.
  std::string_view next_text() {
    const std::optional<std::string_view> block = next_block();
    ended_ = !block;
    if (ended_) return {};
    std::optional<size_t> end;
    if (blocks_.offset() >= split_.start + split_.length) {
      end = end_finder_.feed(*block);
      bytes_past_end_ += block->size();
    }
    const std::optional<size_t> start = started_ ? 0 : start_finder_.feed(*block);
    started_ = start.has_value();
    // Far enough past the end, both cuts will be the same one, however long the record is.
    ended_ = end || (!started_ && bytes_past_end_ >= end_finder_.reach());
    return started_ ? block->substr(0, end.value_or(block->size())).substr(*start) : "";
  }

  std::optional<std::string_view> next_block() {
    try {
      return blocks_.next();
    } catch (const CodecError& error) {
      throw_damaged(split_.path, codec_for_class("bzip2"), blocks_.offset(), error.what());
    }
  }

  const std::unique_ptr<InputFile> file_;
  const Split split_;
  Bzip2Blocks blocks_;
  CutFinder start_finder_;
  CutFinder end_finder_;
  bool started_;
  bool ended_ = false;
  uint64_t bytes_past_end_ = 0;
  std::string_view text_;
  uint64_t text_offset_;
};

}  // namespace

std::unique_ptr<DecompressedFile> open_bzip2_split(std::unique_ptr<InputFile> file,
                                                   const Split& split, const std::string& delimiter,
                                                   size_t threads) {
  return std::make_unique<Bzip2Split>(std::move(file), split, delimiter, threads);
}

}  // namespace tusk
