#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <memory>
#include <optional>
#include <string_view>

#include "codec/codec.h"
#include "codec/compressed_input.h"
#include "fs/file.h"

namespace tusk {

/// Decompresses a bzip2 file block by block, starting anywhere in it.
///
/// After its first block it never skips anything: whatever is not the next block or a proper end
/// throws CodecError. So if each reader of a file goes on to the first block of the next one, they
/// notice all damage between them.
class Bzip2Blocks {
 public:
  /// If `start` is 0, starts at the file's header. Otherwise starts at the first sound block whose
  /// mark begins in the bytes [start, end), and is empty if there is none. `file` must outlive it.
  ///
  /// Up to `threads` blocks are decoded at once, as far as the first one from `end` on. Only the
  /// caller's thread reads the file.
  Bzip2Blocks(InputFile& file, uint64_t start, uint64_t end, size_t threads = 1);

  /// What the next block holds, valid until the next call; or nothing at the end of the file.
  std::optional<std::string_view> next();

  /// The byte in which the mark of the last block, or of the damaged one, begins.
  uint64_t offset() const { return mark_ / 8; }

 private:
  enum class State { kSeeking, kAtHeader, kAtMark, kEnded };

  /// The decoding of the bits between two marks. It gives null unless they are a sound block.
  struct Attempt {
    uint64_t start;
    uint64_t end;
    std::future<std::unique_ptr<detail::Buffer>> block;
  };

  bool seek_block();
  bool read_header();
  void end_stream();
  bool try_block();
  bool decode(uint64_t end);
  void begin_attempt(uint64_t start, uint64_t end);
  bool attempt_ahead();
  std::optional<uint64_t> find_mark(uint64_t from, uint64_t to);
  uint64_t bits(uint64_t position, unsigned count);
  void move_to(uint64_t position);

  CompressedInput input_;  ///< Stands at the byte of mark_.
  const size_t threads_;
  State state_;

  // These count bits from the start of the file.
  const uint64_t end_;
  uint64_t mark_ = 0;
  uint64_t next_;

  std::optional<uint32_t> stream_crc_;  ///< Known if the stream has been read from its header.
  std::unique_ptr<detail::Buffer> block_;
  std::deque<Attempt> attempts_;  ///< For the blocks that seem to come next.
};

}  // namespace tusk
