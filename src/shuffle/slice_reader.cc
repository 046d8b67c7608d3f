#include "shuffle/slice_reader.h"

#include <algorithm>

#include "tusk/error.h"

namespace tusk {

void SliceReader::open(const Slice& slice, size_t read_bytes) {
  unbuffered_ = slice;
  read_bytes_ = read_bytes;
  unread = {buffer_.data(), buffer_.data()};
}

bool SliceReader::take(detail::Record& record) {
  while (!unread.take(record)) {
    if (!refill()) return false;
  }
  return true;
}

bool SliceReader::refill() {
  const size_t kept = unread.end - unread.next;
  const uint64_t left = unbuffered_.end - unbuffered_.begin;
  if (left == 0 && kept == 0) return false;

  const size_t record =
      kept >= detail::kLongHeader ? detail::Record::at(unread.next).size() : kept + 1;
  const size_t count = std::min<uint64_t>(std::max(read_bytes_, record) - kept, left);
  std::memmove(buffer_.data(), unread.next, kept);
  buffer_.truncate(kept);
  if (record > kept + left ||
      unbuffered_.file->read(unbuffered_.begin, buffer_.extend(count), count) != count) {
    throw Error("map output is damaged: it ends inside a record");
  }
  unbuffered_.begin += count;
  unread = {buffer_.data(), buffer_.data() + buffer_.size()};
  return true;
}

}  // namespace tusk
