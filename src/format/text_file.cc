#include "format/text_file.h"

#include <algorithm>

#include "format/byte_order_mark.h"
#include "format/input_keys.h"

namespace tusk {
namespace {

/// Whether `delimiter` can be found before conversion. In GB18030, Big5 and their kin, the ASCII
/// bytes from `0` up also occur inside other characters.
bool is_unambiguous(std::string_view delimiter) {
  return std::ranges::all_of(delimiter, [](unsigned char byte) { return byte < '0'; });
}

}  // namespace

TextFile::TextFile(FileSystems& file_systems, const Configuration& conf, std::string_view delimiter)
    : file_systems_(file_systems) {
  const std::string charset = conf.get(kEncodingKey, "");
  if (charset.empty()) return;
  can_cut_first_ = set_decoder_.emplace(charset).extends_ascii() && is_unambiguous(delimiter);
}

void TextFile::open(const std::string& path) {
  decoded_.reset();
  record_decoder_ = nullptr;
  file_ = open_decompressed(file_systems_, path);
  const std::optional<ByteOrderMark> mark = read_byte_order_mark(*file_, path);
  origin_ = mark ? mark->bytes.size() : 0;
  if (mark && !mark->charset.empty()) {
    decoded_.emplace(*file_, path, origin_, mark_decoder_.emplace(std::string(mark->charset)));
    origin_ = 0;
  } else if (!mark && can_cut_first_) {
    set_decoder_->reset();
    record_decoder_ = &*set_decoder_;
  } else if (!mark && set_decoder_) {
    decoded_.emplace(*file_, path, 0, *set_decoder_);
  }
  seekable_ = !decoded_ && codec_for_path(path) == nullptr;
}

}  // namespace tusk
