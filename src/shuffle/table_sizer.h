#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tusk::detail {

/// Chooses how large a combine table gets. A larger one is slower to probe and costs memory, which
/// pays only if keys come back after the smaller one would have been emptied.
class TableSizer {
 public:
  /// It is shown the hashes below 2^kSampleBits, so a key is in every sample or in none.
  static constexpr int kSampleBits = 56;

  /// The target starts at the limit, where most jobs' keys fit at once.
  explicit TableSizer(size_t limit) : limit_(limit), target_(limit) {}

  size_t target() const { return target_; }

  /// Takes the sample of a table that has reached the target. The table is to be emptied, unless
  /// this raises the target.
  void review(std::span<const uint64_t> sample);

 private:
  size_t limit_;
  size_t target_;
  std::vector<bool> emptied_;  ///< By some bits of their hashes, the keys of earlier samples.
  size_t remembered_ = 0;
};

}  // namespace tusk::detail
