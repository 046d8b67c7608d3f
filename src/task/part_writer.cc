#include "task/part_writer.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <climits>

#include "base/errors.h"

namespace tusk {

using detail::Step;

void detail::set_writable_lengths(Buffer& out, size_t start, size_t key_end) {
  const size_t key_start = start + 2 * sizeof(uint32_t);
  if (out.size() - key_start > INT_MAX) abandon_task("a SequenceFile's record must be under 2 GiB");
  store(out.data() + start, swap_bytes(static_cast<uint32_t>(out.size() - key_start)));
  store(out.data() + start + sizeof(uint32_t),
        swap_bytes(static_cast<uint32_t>(key_end - key_start)));
}

std::string field_separator(const Configuration& conf) {
  return conf.get("mapreduce.output.textoutputformat.separator", "\t");
}

PartWriter::PartWriter(detail::Task& task, size_t buffer_bytes)
    : FileSink(field_separator(task.conf), buffer_bytes), task_(task) {}

void PartWriter::begin_piece(PartFile& file, uint32_t piece) {
  file_ = &file;
  piece_ = piece;
  offset_.reset();
  bytes.clear();
}

void PartWriter::flush() {
  task_.status.interlude(Step::kEngine, [&] { drain(End::kNothing); });
}

void PartWriter::end_piece(bool ends_file) { drain(ends_file ? End::kFile : End::kPiece); }

void PartWriter::drain(End end) {
  BlockEncoder* encoder = file_->encoder();
  write(encoder != nullptr ? encode(*encoder, end) : bytes.view(), end);
  bytes.clear();
}

std::string_view PartWriter::encode(BlockEncoder& encoder, End end) {
  PartFile::Shared& shared = file_->shared();
  shared.cutting.await(piece_, task_.status);
  joined_.clear();
  joined_.append({file_->carry(), shared.carried});
  joined_.append(bytes.view());

  blocks_.clear();
  std::string_view rest = joined_.view();
  while (!rest.empty() && rest.size() >= encoder.min_block()) {
    blocks_.push_back(rest.substr(0, encoder.cut(rest)));
    rest.remove_prefix(blocks_.back().size());
  }
  if (end == End::kFile && (!rest.empty() || (blocks_.empty() && !shared.has_seed))) {
    blocks_.push_back(rest);
  } else {
    shared.carried = rest.copy(file_->carry(), rest.size());
  }
  const bool begins_file = !shared.has_seed && !blocks_.empty();
  if (begins_file) {
    const XXH128_hash_t hash = XXH3_128bits(blocks_[0].data(), blocks_[0].size());
    shared.seed = {hash.low64, hash.high64};
    shared.has_seed = true;
  }
  const BlockEncoder::Seed seed = shared.seed;
  if (end != End::kNothing) shared.cutting.pass(0);

  encoded_.clear();
  if (begins_file) encoder.header(seed, encoded_);
  for (const std::string_view block : blocks_) {
    encoder.encode(block, seed, encoded_);
    ++task_.status.heartbeats;
  }
  return encoded_.view();
}

void PartWriter::write(std::string_view data, End end) {
  Turns& turns = file_->shared().writing;
  OutputFile& file = file_->open();
  const uint64_t offset = offset_ ? *offset_ : turns.await(piece_, task_.status);
  offset_ = offset + data.size();
  if (end != End::kNothing && file.writes_anywhere()) turns.pass(*offset_);
  if (!data.empty()) file.write(offset, data);
  if (end != End::kNothing && !file.writes_anywhere()) turns.pass(*offset_);
  task_.counters.at(TaskCounter::kBytesWritten) += static_cast<int64_t>(data.size());
}

}  // namespace tusk
