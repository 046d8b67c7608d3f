#pragma once

#include <atomic>
#include <cstdint>

#include "tusk/detail/task.h"

namespace tusk {

/// Lets processes that work on numbered pieces, as of one file, deliver them in order. It must lie
/// in shared memory if there is more than one process.
class alignas(64) Turns {
 public:
  /// The number of a piece that nobody has claimed yet, from 0 up.
  uint32_t claim() { return claimed_++; }

  /// Claims `piece` if it is the next, and says whether it was.
  bool try_claim(uint32_t piece) { return claimed_.compare_exchange_strong(piece, piece + 1); }

  /// Waits until all earlier pieces have passed the turn on, and returns where they end. The
  /// status says so meanwhile, since waiting is no hang.
  uint64_t await(uint32_t piece, detail::TaskStatus& status);

  /// Says where the piece whose turn it is ends.
  void pass(uint64_t end);

 private:
  std::atomic<uint32_t> claimed_ = 0;
  std::atomic<uint32_t> turn_ = 0;
  uint64_t end_ = 0;
};

}  // namespace tusk
