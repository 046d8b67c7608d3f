#include "runner/yarn/shuffle_files.h"

#include <algorithm>
#include <map>
#include <optional>

#include "fs/local_file.h"
#include "runner/workers/message.h"
#include "shuffle/compressed_store.h"
#include "task/reduce_task.h"
#include "tusk/error.h"

namespace tusk {
namespace {

struct Trailer {
  uint64_t order;
  uint64_t record_bytes;
  uint64_t index_bytes;
  uint64_t largest_record;
  uint64_t report_bytes;
};

/// Writes a range of a file as if it were a file.
class RangeWriter final : public OutputFile {
 public:
  RangeWriter(OutputFile& file, uint64_t start) : file_(file), range_{start, 0} {}

  bool writes_anywhere() const override { return false; }
  void write(uint64_t offset, std::string_view bytes) override {
    file_.write(range_.offset + offset, bytes);
    range_.length = offset + bytes.size();
  }
  void close() override {}

  const hadoop::Range& range() const { return range_; }

 private:
  OutputFile& file_;
  hadoop::Range range_;
};

class RangeReader final : public InputFile {
 public:
  RangeReader(std::shared_ptr<InputFile> file, hadoop::Range range)
      : file_(std::move(file)), range_(range) {}

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    const uint64_t left = range_.length - std::min(offset, range_.length);
    return file_->read(range_.offset + offset, buffer, std::min<uint64_t>(size, left));
  }

 private:
  std::shared_ptr<InputFile> file_;
  hadoop::Range range_;
};

class CompressedRangeReader final : public InputFile {
 public:
  CompressedRangeReader(std::shared_ptr<InputFile> file, hadoop::Range range,
                        std::shared_ptr<StoreDecoder> decoder)
      : stored_(std::move(file), range),
        decoder_(std::move(decoder)),
        raw_(stored_, range.length, *decoder_) {}

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    return raw_.read(offset, buffer, size);
  }

 private:
  RangeReader stored_;
  std::shared_ptr<StoreDecoder> decoder_;
  CompressedStoreReader raw_;
};

}  // namespace

std::vector<hadoop::Range> write_shuffle_file(const JobContext& job, detail::TaskStatus& status,
                                              const MapOutput& output, uint64_t order,
                                              const TaskReport& report, const std::string& path) {
  const Codec* codec = map_output_codec(job.conf);
  LocalOutputFile file(path, LocalOutputFile::Purpose::kTemporary);
  std::vector<hadoop::Range> ranges;
  for (int partition = 0; partition < job.reducers; ++partition) {
    RangeWriter range(file, ranges.empty() ? 0 : ranges.back().offset + ranges.back().length);
    Segment merged;
    if (const auto segments = output.partition(partition); !segments.empty()) {
      std::optional<CompressedStore> compressed;
      OutputFile& store =
          codec != nullptr ? compressed.emplace(range, *codec) : static_cast<OutputFile&>(range);
      SegmentWriter writer(job.program, store, job.budget.block_bytes);
      merged = merge_segments(job, status, segments, output.stores(), writer);
      store.close();
    }
    if (partition == 0 || merged.record_bytes > 0) {
      const std::string packed = partition == 0 ? pack(report) : "";
      const Trailer trailer{order, merged.record_bytes, merged.index_bytes, merged.largest_record,
                            packed.size()};
      range.write(range.range().length, packed);
      range.write(range.range().length, {reinterpret_cast<const char*>(&trailer), sizeof trailer});
    }
    ranges.push_back(range.range());
  }
  file.close();
  return ranges;
}

std::unique_ptr<MapOutput> open_shuffle_files(const JobContext& job, int partition,
                                              std::span<const hadoop::FetchedSegment> fetched,
                                              TaskReport& reports) {
  const Codec* codec = map_output_codec(job.conf);
  const std::shared_ptr<StoreDecoder> decoder =
      codec != nullptr ? std::make_shared<StoreDecoder>(*codec) : nullptr;
  std::map<std::string, std::shared_ptr<InputFile>> files;
  Stores stores;
  std::vector<Segment> segments;
  for (const auto& [path, range] : fetched) {
    if (range.length == 0) continue;
    std::shared_ptr<InputFile>& file = files[path];
    if (!file) file = std::make_shared<LocalInputFile>(path);
    hadoop::Range stored = range;
    const auto take_last = [&](uint64_t size) {
      std::string bytes(std::min(size, stored.length), '\0');
      stored.length -= bytes.size();
      if (file->read(stored.offset + stored.length, bytes.data(), bytes.size()) != size) {
        throw Error("a fetched map output has been cut short");
      }
      return bytes;
    };
    const auto trailer = detail::load<Trailer>(take_last(sizeof(Trailer)).data());
    if (trailer.report_bytes > 0)
      reports.merge(unpack<TaskReport>(take_last(trailer.report_bytes)));
    if (trailer.record_bytes == 0) continue;
    segments.push_back({.store = static_cast<uint32_t>(stores.size()),
                        .partition = static_cast<uint32_t>(partition),
                        .order = trailer.order,
                        .record_bytes = trailer.record_bytes,
                        .index_bytes = trailer.index_bytes,
                        .largest_record = trailer.largest_record});
    if (decoder) {
      stores.push_back(std::make_unique<CompressedRangeReader>(file, stored, decoder));
    } else {
      stores.push_back(std::make_unique<RangeReader>(file, stored));
    }
  }
  return std::make_unique<MapOutput>(std::move(stores), std::move(segments));
}

}  // namespace tusk
