#include "task/turns.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>

namespace tusk {
namespace {

/// std::atomic::wait works only within one process. The bit set wakes just the process whose turn
/// has come, and the few whose piece is a multiple of 32 later.
void futex(std::atomic<uint32_t>& word, int operation, uint32_t value, uint32_t piece) {
  ::syscall(SYS_futex, &word, operation, value, nullptr, nullptr, 1U << piece % 32);
}

}  // namespace

uint64_t Turns::await(uint32_t piece, detail::TaskStatus& status) {
  status.interlude(detail::Step::kWaiting, [&] {
    for (uint32_t turn = turn_; turn != piece; turn = turn_)
      futex(turn_, FUTEX_WAIT_BITSET, turn, piece);
  });
  return end_;
}

void Turns::pass(uint64_t end) {
  end_ = end;
  futex(turn_, FUTEX_WAKE_BITSET, INT_MAX, ++turn_);
}

}  // namespace tusk
