// The bytes on a script's standard input and output. In the text protocols a pair is a line; in
// `rawbytes` its key and its value each have a big-endian int32 length in front.
#pragma once

#include <array>
#include <span>

#include "base/cpu.h"
#include "format/line_ends.h"
#include "streaming/pairs.h"
#include "streaming/settings.h"

namespace tusk::streaming {

/// Appends what a script reads for `pairs`.
void encode(const InputWire& wire, PairTypes types, std::span<const Pair> pairs,
            detail::Buffer& out);

/// Cuts a script's output into pairs, however it arrives in pieces.
class Decoder {
 public:
  Decoder(const OutputWire& wire, PairSink& sink) : wire_(wire), sink_(sink) {}

  /// Where the next `count` bytes, or fewer, should be put.
  char* room(size_t count) { return bytes_.reserve(count); }

  /// Takes that many bytes from `room`. Throws Error if a record is absurdly long.
  void take(size_t count);

  /// Throws Error if the output ends inside a `rawbytes` pair.
  void finish();

 private:
  static constexpr size_t kBatch = 256;

  /// Each returns how many bytes it has used up.
  size_t cut_lines(size_t size);
  size_t cut_raw_bytes();

  const OutputWire& wire_;
  PairSink& sink_;
  const VectorLevel level_ = vector_level();
  detail::Buffer bytes_;
  size_t scanned_ = 0;  ///< The first bytes, which are known to hold no line end.
  std::array<uint32_t, kBatch + kLineBlock> ends_{};
  std::array<Pair, kBatch + kLineBlock> pairs_{};
};

}  // namespace tusk::streaming
