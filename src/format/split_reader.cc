#include "format/split_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "format/input_keys.h"
#include "format/input_settings.h"
#include "tusk/configuration.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr uint64_t kUnlimited = std::numeric_limits<int64_t>::max();

}  // namespace

SplitReader::SplitReader(std::string delimiter, const Configuration& configuration,
                         size_t read_size)
    : read_size_(read_size),
      max_size_(get_record_max(configuration)),
      skip_size_(get_limit(configuration, kLineMaxLengthKey, kUnlimited)),
      window_(2 * read_size),
      cutter_(std::move(delimiter)) {}

void SplitReader::reset(InputFile& file, const Split& split, uint64_t origin) {
  split_ = split;
  origin_ = origin;
  owned_ = OwnedStarts(split, origin);
  skipped_ = 0;
  done_ = false;
  cutter_.seek(file, origin, std::max(split.start, origin));
  window_.reset(file, cutter_.pending());
}

void SplitReader::reset_to_rest(InputFile& file, const std::string& path, uint64_t start) {
  reset(file, {.path = path}, start);
  origin_ = 0;
}

std::span<const detail::InputRecord> SplitReader::next() {
  while (!done_) {
    std::span<detail::InputRecord> records = cutter_.cut(window_);
    if (records.empty()) {
      read_more();
      continue;
    }
    done_ = cutter_.pending() > owned_.last;
    // Most batches lie inside the split and are, as a whole, shorter than both limits.
    const uint64_t start = records.front().offset;
    if (done_ || start <= owned_.first ||
        cutter_.pending() - start >= std::min(skip_size_, max_size_)) {
      records = select(records);
    }
    if (!records.empty()) return records;
  }
  return {};
}

/// Drops the records that belong to other splits or must be skipped.
std::span<detail::InputRecord> SplitReader::select(std::span<detail::InputRecord> records) {
  size_t kept = 0;
  for (size_t i = 0; i < records.size(); ++i) {
    const auto [bytes, start] = records[i];
    if (!owned_.holds(start)) continue;
    const uint64_t end = i + 1 < records.size() ? records[i + 1].offset : cutter_.pending();
    if (skip_size_ > max_size_ && bytes.size() > max_size_) throw_too_long(start);
    if (end - start >= skip_size_) {
      ++skipped_;
    } else {
      // As in Hadoop, the first record is at 0 even after a byte-order mark.
      records[kept++] = {bytes, start == origin_ ? 0 : start};
    }
  }
  return records.first(kept);
}

void SplitReader::read_more() {
  if (window_.at_end_of_file()) {
    check_not_shorter(split_, window_.end());
    done_ = true;
    return;
  }
  const bool owned = cutter_.pending() >= owned_.first;
  if (!owned && cutter_.scanned() >= owned_.last) {
    done_ = true;  // The whole split lies inside an earlier one's record.
    return;
  }
  const uint64_t size = cutter_.scanned() - cutter_.pending();
  const bool wanted = owned && (size < skip_size_ || skip_size_ > max_size_);
  // The last byte scanned may be the CR of a CRLF.
  if (wanted && size > max_size_ + 1) throw_too_long(cutter_.pending());

  window_.advance(wanted ? cutter_.pending() : cutter_.scanned(),
                  owned_.read_size(window_.end(), read_size_));
}

uint64_t SplitReader::bytes_read() const {
  if (done_) return split_.length;
  return std::clamp(cutter_.scanned(), split_.start, split_.start + split_.length) - split_.start;
}

void SplitReader::throw_too_long(uint64_t start) const {
  throw Error(fmt::format(
      "The record at offset {} of {} is longer than {} bytes. Raise {} to read it, or set {} lower "
      "than that to skip it",
      start == origin_ ? 0 : start, split_.path, max_size_, kRecordMaxKey, kLineMaxLengthKey));
}

}  // namespace tusk
