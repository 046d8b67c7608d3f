#include "base/page_filler.h"

#include <sys/mman.h>

#include <algorithm>
#include <chrono>

#include "base/pages.h"

namespace tusk {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kSmallStretch = 16 * kHugePage;

/// About twice what the same bytes cost in small pages.
constexpr std::chrono::milliseconds kSlow(1);

}  // namespace

// All of this is advice: where it fails, pages are faulted in as they are touched.
void PageFiller::fill_to(size_t size) {
  for (; filled_ < size; filled_ += kHugePage) {
    const Clock::time_point start = Clock::now();
    ::madvise(region_ + filled_, std::min(kHugePage, size_ - filled_), MADV_POPULATE_WRITE);
    const size_t next = filled_ + kHugePage;
    if (filled_ < small_until_ || next >= size_ || Clock::now() - start < kSlow) continue;
    small_until_ = std::min(next + kSmallStretch, size_);
    ::madvise(region_ + next, small_until_ - next, MADV_NOHUGEPAGE);
  }
}

}  // namespace tusk
