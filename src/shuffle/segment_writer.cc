#include "shuffle/segment_writer.h"

#include <algorithm>
#include <utility>

namespace tusk {
namespace {

using detail::Buffer;
using detail::copy_record;
using detail::Record;

/// Stays in the L2 cache until it is copied to the store.
constexpr size_t kPendingBytes = 128 * 1024;

/// Larger records count in Segment::largest_record.
constexpr size_t kSmallRecord = 512;

/// The index cuts keys short if only their bytes matter. Those that agree this far share a range.
constexpr size_t kMaxIndexKey = 500;

/// A block is at least this many times as large as its index entry.
constexpr uint64_t kBytesPerIndexByte = 16;

/// Blocks grow to this fraction of what is written, which keeps a huge segment's index small.
constexpr uint64_t kBlockFraction = 4096;

}  // namespace

SegmentWriter::SegmentWriter(const detail::Program& program, OutputFile& store, size_t block_bytes)
    : program_(program), store_(store), block_bytes_(block_bytes), pending_(kPendingBytes) {}

void SegmentWriter::append(std::span<const Record> records) {
  records_written_ += records.size();
  const Record* record = records.data();
  for (const Record* const end = record + records.size(); record != end;) {
    if (position() >= next_block_) start_block(*record);
    if (record->size() > kSmallRecord) {
      largest_record_ = std::max<uint64_t>(largest_record_, record->size());
      append_large(record++->bytes());
      continue;
    }
    const size_t room = std::min<uint64_t>(next_block_ - position(), kPendingBytes);
    char* to = pending_.reserve(room + kSmallRecord);
    for (const char* const stop = to + room; record != end && to < stop; ++record) {
      const size_t size = record->size();
      if (size > kSmallRecord) break;
      to = copy_record(to, record->start, size);
    }
    pending_.commit(to);
    if (pending_.size() >= kPendingBytes) flush();
  }
}

void SegmentWriter::append_large(std::string_view record) {
  if (record.size() < kPendingBytes) {
    pending_.append(record);
    if (pending_.size() >= kPendingBytes) flush();
    return;
  }
  flush();
  store_.write(flushed_, record);
  flushed_ += record.size();
}

void SegmentWriter::start_block(const Record& first) {
  end_block();
  const uint64_t begin = position() - segment_start_;
  const bool is_decoded = program_.key_bytes_in_value != nullptr;
  const std::string_view key = first.key().substr(0, is_decoded ? SIZE_MAX : kMaxIndexKey);
  const std::string_view value = program_.key_in_value(first);
  detail::append_record(
      index_, [&](Buffer& out) { out.append(key); },
      [&](Buffer& out) {
        out.append(value);
        out.append_raw(IndexedBlock{begin, 0});
      });
  next_block_ = position() + std::max({block_bytes_, begin / kBlockFraction,
                                       kBytesPerIndexByte * (key.size() + value.size())});
}

void SegmentWriter::end_block() {
  if (index_.empty()) return;
  detail::store(index_.data() + index_.size() - sizeof(IndexedBlock::end),
                position() - segment_start_);
}

Segment SegmentWriter::end_segment() {
  end_block();
  const Segment segment{.offset = segment_start_,
                        .record_bytes = position() - segment_start_,
                        .index_bytes = index_.size(),
                        .largest_record = std::exchange(largest_record_, 0)};
  pending_.append(index_.view());
  index_.clear();
  segment_start_ = next_block_ = position();
  return segment;
}

void SegmentWriter::flush() {
  if (pending_.empty()) return;
  store_.write(flushed_, pending_.view());
  flushed_ += pending_.size();
  pending_.clear();
}

}  // namespace tusk
