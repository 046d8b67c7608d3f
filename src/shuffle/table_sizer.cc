#include "shuffle/table_sizer.h"

#include <algorithm>

namespace tusk::detail {
namespace {

/// About what stays in the cache.
constexpr size_t kLeastTarget = 8 << 20;

constexpr int kMemoryBits = 19;

/// With more, too many keys would seem to be known by chance.
constexpr size_t kMostRemembered = (size_t{1} << kMemoryBits) / 20;

size_t bit_of(uint64_t hash) { return hash >> (TableSizer::kSampleBits - kMemoryBits); }

}  // namespace

void TableSizer::review(std::span<const uint64_t> sample) {
  if (remembered_ > 0) {
    const size_t known =
        std::ranges::count_if(sample, [&](uint64_t hash) { return emptied_[bit_of(hash)]; });
    if (3 * known > sample.size() && 2 * target_ <= limit_) {
      target_ *= 2;
      return;
    }
    if (6 * known < sample.size() && target_ / 2 >= kLeastTarget) target_ /= 2;
  }
  if (remembered_ == 0 || remembered_ + sample.size() > kMostRemembered) {
    emptied_.assign(size_t{1} << kMemoryBits, false);
    remembered_ = 0;
  }
  for (const uint64_t hash : sample) emptied_[bit_of(hash)] = true;
  remembered_ += sample.size();
}

}  // namespace tusk::detail
