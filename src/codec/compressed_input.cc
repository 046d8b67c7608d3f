#include "codec/compressed_input.h"

#include <cstring>
#include <limits>

#include "codec/codec_error.h"

namespace tusk {

std::string_view CompressedInput::peek(size_t count) {
  if (file_ != nullptr) fill(count);
  return held_.substr(offset_ - held_offset_, std::numeric_limits<int32_t>::max());
}

std::string_view CompressedInput::take(size_t count) {
  const std::string_view bytes = peek(count).substr(0, count);
  if (bytes.size() < count) throw_truncated();
  skip(count);
  return bytes;
}

void CompressedInput::fill(size_t count) {
  const uint64_t held_end = held_offset_ + held_.size();
  const bool inside = offset_ >= held_offset_ && offset_ <= held_end;
  if (inside && (holds_end_ || held_end - offset_ >= count)) return;

  const size_t kept = inside ? held_end - offset_ : 0;
  if (kept > 0) std::memmove(buffer_->data(), held_.data() + held_.size() - kept, kept);
  buffer_->truncate(kept);
  held_offset_ = offset_;
  holds_end_ = false;
  while (buffer_->size() < count && !holds_end_) {
    char* const to = buffer_->reserve(read_bytes_);
    const size_t received = file_->read(held_offset_ + buffer_->size(), to, read_bytes_);
    buffer_->commit(to + received);
    holds_end_ = received < read_bytes_;
  }
  held_ = buffer_->view();
}

void throw_truncated() { throw CodecError("it ends too early"); }

}  // namespace tusk
