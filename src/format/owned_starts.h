#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "format/splits.h"

namespace tusk {

/// Where the lines or rows of a split may start: in (start, start + length], and at the beginning
/// of the text if start is 0.
struct OwnedStarts {
  OwnedStarts() = default;

  /// The text begins at `origin`, after any byte-order mark. A split of length 0 reaches to the end
  /// of the file, since some files hold more than their size says.
  OwnedStarts(const Split& split, uint64_t origin)
      : first(split.start == 0 ? origin : std::max(split.start, origin) + 1),
        last(split.length == 0 ? std::numeric_limits<int64_t>::max()
                               : std::max(split.start + split.length, origin)) {}

  bool holds(uint64_t start) const { return start >= first && start <= last; }

  /// How much to read at `offset`. Near the split's end that is less than `usual`, since the last
  /// record seldom reaches far beyond it.
  size_t read_size(uint64_t offset, size_t usual) const {
    constexpr uint64_t kPastEnd = 4096;
    return std::min(usual, std::max(offset, last) - std::min(offset, last) + kPastEnd);
  }

  uint64_t first = 0;
  uint64_t last = 0;  ///< Inclusive.
};

}  // namespace tusk
