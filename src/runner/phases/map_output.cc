#include "runner/phases/map_output.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace tusk {

MapOutput::MapOutput(size_t workers, const std::string& spill_directory, const Codec* codec)
    : decoder_(codec != nullptr ? std::make_unique<StoreDecoder>(*codec) : nullptr) {
  share_memory_with_workers_of(::getpid());
  while (scratch_.size() < workers)
    scratch_.push_back(std::make_unique<ScratchFile>(spill_directory));
}

MapOutput::MapOutput(Stores stores, std::vector<Segment> segments)
    : stores_(std::move(stores)), segments_(std::move(segments)) {
  sort_segments();
}

void MapOutput::collect(std::span<const WrittenSegments> workers) {
  for (const WrittenSegments& written : workers) {
    const auto worker = static_cast<uint32_t>(stores_.size());
    stores_.push_back(std::make_unique<WorkerStoreReader>(written.resident, scratch(worker),
                                                          written.spilled_bytes, decoder_.get()));
    for (Segment segment : written.segments) {
      segment.store = worker;
      segments_.push_back(segment);
    }
  }
  sort_segments();
}

void MapOutput::sort_segments() {
  std::ranges::sort(segments_, {},
                    [](const Segment& s) { return std::pair(s.partition, s.order); });
}

std::span<const Segment> MapOutput::partition(int number) const {
  return std::ranges::equal_range(segments_, static_cast<uint32_t>(number), {},
                                  &Segment::partition);
}

void MapOutput::discard(const Segment& segment) const {
  if (scratch_.empty()) return;
  static_cast<WorkerStoreReader&>(*stores_[segment.store])
      .discard(segment.offset, segment.record_bytes + segment.index_bytes);
}

}  // namespace tusk
