#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "fs/scratch_file.h"
#include "shuffle/segment.h"
#include "shuffle/worker_store.h"

namespace tusk {

/// What a worker has written to its store.
struct WrittenSegments {
  ResidentPart resident;
  uint64_t spilled_bytes;
  std::vector<Segment> segments;
};

/// The segments that some workers have written, and the means to read them.
class MapOutput {
 public:
  /// Makes a scratch file for each worker, before they are forked. `codec` is that of their
  /// stores, or null.
  MapOutput(size_t workers, const std::string& spill_directory, const Codec* codec);

  /// Holds segments that lie in other stores.
  MapOutput(Stores stores, std::vector<Segment> segments);

  ScratchFile& scratch(size_t worker) const { return *scratch_[worker]; }

  /// Takes what each worker wrote, in the order of the workers.
  void collect(std::span<const WrittenSegments> workers);

  /// In input order.
  std::span<const Segment> partition(int number) const;

  /// Gives back the disk space of a segment that will not be read again.
  void discard(const Segment& segment) const;

  const Stores& stores() const { return stores_; }

 private:
  void sort_segments();

  std::vector<std::unique_ptr<ScratchFile>> scratch_;
  std::unique_ptr<StoreDecoder> decoder_;
  Stores stores_;  ///< A WorkerStoreReader for each scratch file, if there are any.
  std::vector<Segment> segments_;
};

}  // namespace tusk
