#include "task/split_source.h"

#include <algorithm>

namespace tusk {

SplitSource::SplitSource(SplitFormat& format, std::span<const Split> splits, uint32_t first,
                         detail::Task& task, uint64_t max_records)
    : format_(format), splits_(splits), task_(task), records_left_(max_records) {
  binary = format.binary();
  task_.status.task = static_cast<int32_t>(first);
  open_split();
}

std::span<const detail::InputRecord> SplitSource::next() {
  std::span<const detail::InputRecord> batch;
  task_.status.interlude(detail::Step::kEngine, [&] {
    while (records_left_ > 0 && !splits_.empty() && (batch = reader_->next()).empty()) {
      close_split();
      if (splits_.empty()) return;
      ++task_.status.task;
      open_split();
    }
  });
  if (batch.empty()) return batch;
  batch = batch.first(std::min<uint64_t>(batch.size(), records_left_));
  records_left_ -= batch.size();
  records_ += batch.size();
  task_.status.bytes_done = done_before_ + std::min(splits_[0].length, reader_->bytes_read());
  return batch;
}

void SplitSource::open_split() {
  const Split& split = splits_[0];
  task_.conf.set("mapreduce.map.input.file", split.path);
  task_.conf.set("mapreduce.map.input.start", split.start - split.bytes_before);
  task_.conf.set("mapreduce.map.input.length",
                 split.bytes_before + split.length + split.bytes_after);
  task_.file = split.path;
  task_.status.offset = split.start;
  done_before_ = task_.status.bytes_done;
  records_ = 0;
  reader_ = &format_.open(split);
}

void SplitSource::close_split() {
  Counters& counters = task_.counters;
  counters.at(TaskCounter::kMapInputRecords) += static_cast<int64_t>(records_);
  if (!splits_[0].path.empty()) {
    counters.at(TaskCounter::kBytesRead) += static_cast<int64_t>(reader_->bytes_read());
  }
  if (const uint64_t skipped = reader_->skipped_records()) {
    counters.at("Tusk", "Long lines skipped") += static_cast<int64_t>(skipped);
  }
  task_.status.bytes_done = done_before_ + splits_[0].length;
  splits_ = splits_.subspan(1);
}

}  // namespace tusk
