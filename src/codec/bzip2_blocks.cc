// A bzip2 file is one or more streams, each padded to a whole byte:
//
//   stream   "BZh", a digit, blocks, the end mark, a 32-bit CRC of the blocks' CRCs
//   block    the block mark, a 32-bit CRC, data of unstated length
//
// Marks have 48 bits, start at any bit, and may also occur by chance inside the data. libbz2 reads
// only whole streams, so the bits from one mark to the next are wrapped up as a stream. If that is
// sound, both marks were real.
#include "codec/bzip2_blocks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>

#include "codec/formats.h"

namespace tusk {
namespace {

constexpr uint64_t kBlockMark = 0x314159265359;
constexpr uint64_t kEndMark = 0x177245385090;
constexpr unsigned kMarkBits = 48;
constexpr unsigned kCrcBits = 32;

/// A block has at most 900,000 symbols of 20 bits, and its tables.
constexpr uint64_t kMaxBlockBits = 20'000'000;

/// Every 5 of its 900,000 bytes may stand for a run of 259.
constexpr size_t kMaxBlockBytes = 900'000 / 5 * 259;

/// A block's list of the bytes that it uses can spell five marks. Others take 2^47 bits to occur.
constexpr int kMaxFalseMarks = 8;

/// With more, the one thread that finds the marks and takes the text could not keep up.
constexpr size_t kMaxThreads = 16;

/// Whether a byte can be the one after that in which a mark begins.
constexpr auto kMayBeSecondByte = [] {
  std::array<bool, 256> table{};
  for (unsigned shift = 0; shift < 8; ++shift) {
    for (const uint64_t mark : {kBlockMark, kEndMark}) table[mark >> (32 + shift) & 0xFF] = true;
  }
  return table;
}();

/// Up to 56 bits of `bytes`, which must hold them, from bit `position` on.
uint64_t bits_of(std::string_view bytes, uint64_t position, unsigned count) {
  const uint64_t end = position + count;
  uint64_t value = 0;
  for (size_t i = position / 8; i * 8 < end; ++i) {
    value = value << 8 | static_cast<uint8_t>(bytes[i]);
  }
  return value >> (-end % 8) & ((uint64_t{1} << count) - 1);
}

bool is_mark(uint64_t bits) { return bits == kBlockMark || bits == kEndMark; }

class BitWriter {
 public:
  explicit BitWriter(detail::Buffer& out) : out_(out) {}

  /// Takes up to 56 bits, and writes the bytes that they complete.
  void put(uint64_t value, unsigned count) {
    pending_ = pending_ << count | value;
    for (count_ += count; count_ >= 8; count_ -= 8) {
      *out_.extend(1) = static_cast<char>(pending_ >> (count_ - 8));
    }
  }

 private:
  detail::Buffer& out_;
  uint64_t pending_ = 0;
  unsigned count_ = 0;
};

/// What the bits [start, end) of `bytes` hold; null unless they are a sound block.
std::unique_ptr<detail::Buffer> decode_block(const std::string& bytes, uint64_t start,
                                             uint64_t end) {
  detail::Buffer stream;
  stream.append("BZh9");
  BitWriter writer(stream);
  for (uint64_t position = start; position < end; position += kMarkBits) {
    const unsigned count = std::min<uint64_t>(kMarkBits, end - position);
    writer.put(bits_of(bytes, position, count), count);
  }
  writer.put(kEndMark, kMarkBits);
  writer.put(bits_of(bytes, start + kMarkBits, kCrcBits), kCrcBits);
  writer.put(0, 7);

  auto block = std::make_unique<detail::Buffer>();
  try {
    make_bzip2_decompressor()->decompress(stream.view(), *block, kMaxBlockBytes);
  } catch (const CodecError&) {
    return nullptr;
  }
  return block;
}

}  // namespace

Bzip2Blocks::Bzip2Blocks(InputFile& file, uint64_t start, uint64_t end, size_t threads)
    : input_(file),
      threads_(std::min(threads, kMaxThreads)),
      state_(start == 0 ? State::kAtHeader : State::kSeeking),
      end_(8 * end),
      next_(8 * start) {}

std::optional<std::string_view> Bzip2Blocks::next() {
  while (state_ != State::kEnded) {
    move_to(next_);
    if (state_ == State::kSeeking) {
      state_ = seek_block() ? State::kAtMark : State::kEnded;
      if (state_ == State::kAtMark) return block_->view();
    } else if (state_ == State::kAtHeader) {
      state_ = read_header() ? State::kAtMark : State::kEnded;
    } else if (bits(mark_, kMarkBits) == kEndMark) {
      end_stream();
      state_ = State::kAtHeader;
    } else if (try_block()) {
      return block_->view();
    } else {
      throw CodecError("a block is damaged or cut short");
    }
  }
  return std::nullopt;
}

bool Bzip2Blocks::seek_block() {
  while (const auto mark = find_mark(mark_, std::min(end_, mark_ + kMaxBlockBits))) {
    move_to(*mark);
    if (try_block()) return true;
    move_to(*mark + 1);
  }
  return false;
}

/// False at the end of the file.
bool Bzip2Blocks::read_header() {
  const std::string_view header = input_.peek(4).substr(0, 4);
  if (header.empty() && mark_ > 0) return false;
  if (header < "BZh1" || header > "BZh9") {
    throw CodecError("a stream does not start with bzip2's header");
  }
  next_ = mark_ + 8 * header.size();
  stream_crc_ = 0;
  return true;
}

void Bzip2Blocks::end_stream() {
  const uint64_t crc = bits(mark_ + kMarkBits, kCrcBits);
  if (stream_crc_ && crc != *stream_crc_) throw CodecError("a checksum is wrong");
  next_ = (mark_ + kMarkBits + kCrcBits + 7) / 8 * 8;
}

/// Decodes the block at mark_ and finds its end, unless there is no sound block there.
bool Bzip2Blocks::try_block() {
  if (bits(mark_, kMarkBits) != kBlockMark) return false;
  uint64_t from = mark_ + kMarkBits + kCrcBits;
  for (int attempt = 0; attempt <= kMaxFalseMarks; ++attempt) {
    const std::optional<uint64_t> end = find_mark(from, mark_ + kMaxBlockBits);
    if (!end) break;
    if (decode(*end)) {
      next_ = *end;
      return true;
    }
    from = *end + 1;
  }
  return false;
}

bool Bzip2Blocks::decode(uint64_t end) {
  block_.reset();
  if (attempts_.empty() || attempts_.front().start != mark_ || attempts_.front().end != end) {
    attempts_.clear();
    begin_attempt(mark_, end);
  }
  while (attempts_.size() < threads_ && attempt_ahead()) {
  }
  block_ = attempts_.front().block.get();
  attempts_.pop_front();
  if (!block_) return false;
  if (stream_crc_) stream_crc_ = std::rotl(*stream_crc_, 1) ^ bits(mark_ + kMarkBits, kCrcBits);
  return true;
}

void Bzip2Blocks::begin_attempt(uint64_t start, uint64_t end) {
  const size_t skipped = start / 8 - input_.offset();
  const size_t size = (end + 7) / 8 - start / 8;
  std::string bytes(input_.peek(skipped + size).substr(skipped, size));
  using enum std::launch;
  attempts_.push_back({start, end,
                       std::async(threads_ > 1 ? async | deferred : deferred, decode_block,
                                  std::move(bytes), start % 8, start % 8 + end - start)});
}

/// Starts on the block after the last attempt, as if all marks were real. False if there is none.
bool Bzip2Blocks::attempt_ahead() {
  if (attempts_.back().start >= end_) return false;
  std::optional<uint64_t> start = attempts_.back().end;
  if (bits(*start, kMarkBits) == kEndMark) start = find_mark(*start + 1, *start + kMaxBlockBits);
  if (!start || bits(*start, kMarkBits) != kBlockMark) return false;
  const auto end = find_mark(*start + kMarkBits + kCrcBits, *start + kMaxBlockBits);
  if (end) begin_attempt(*start, *end);
  return end.has_value();
}

/// The first mark of either kind that begins in [from, to).
std::optional<uint64_t> Bzip2Blocks::find_mark(uint64_t from, uint64_t to) {
  const uint64_t base = 8 * input_.offset();
  std::string_view bytes;
  for (uint64_t position = from; position < to;) {
    const uint64_t bit = position - base;
    if (bit + kMarkBits > 8 * bytes.size()) {
      bytes = input_.peek((bit + kMarkBits + 7) / 8);
      if (bit + kMarkBits > 8 * bytes.size()) break;
    }
    if (!kMayBeSecondByte[static_cast<uint8_t>(bytes[bit / 8 + 1])]) {
      position += 8 - position % 8;
    } else if (is_mark(bits_of(bytes, bit, kMarkBits))) {
      return position;
    } else {
      ++position;
    }
  }
  return std::nullopt;
}

uint64_t Bzip2Blocks::bits(uint64_t position, unsigned count) {
  const uint64_t bit = position - 8 * input_.offset();
  const std::string_view bytes = input_.peek((bit + count + 7) / 8);
  if (bit + count > 8 * bytes.size()) throw_truncated();
  return bits_of(bytes, bit, count);
}

void Bzip2Blocks::move_to(uint64_t position) {
  mark_ = position;
  input_.seek(position / 8);
}

}  // namespace tusk
