#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "fs/file.h"
#include "tusk/detail/buffer.h"

namespace tusk {

/// The bytes that a Decompressor consumes, from memory or from a file.
class CompressedInput {
 public:
  static constexpr size_t kReadBytes = 96 * 1024;

  explicit CompressedInput(std::string_view bytes) : held_(bytes) {}

  /// Reads `file`, which must outlive this object, `read_bytes` at a time.
  explicit CompressedInput(InputFile& file, size_t read_bytes = kReadBytes)
      : file_(&file), read_bytes_(read_bytes), buffer_(std::in_place) {}

  /// The next bytes, valid until the next peek: at least `count`, unless the input ends first, and
  /// under 2 GiB. Memory is taken only for bytes that exist.
  std::string_view peek(size_t count = 1);

  /// Consumes exactly `count` bytes, valid until the next peek. Throws Error if there are fewer.
  std::string_view take(size_t count);

  uint64_t offset() const { return offset_; }

  /// Moves forward or back.
  void seek(uint64_t offset) { offset_ = offset; }
  void skip(size_t count) { offset_ += count; }

 private:
  void fill(size_t count);

  InputFile* file_ = nullptr;
  size_t read_bytes_ = 0;
  std::optional<detail::Buffer> buffer_;
  std::string_view held_;
  uint64_t held_offset_ = 0;
  bool holds_end_ = false;
  uint64_t offset_ = 0;
};

/// Throws the Error for input that ends inside a stream.
[[noreturn]] void throw_truncated();

}  // namespace tusk
