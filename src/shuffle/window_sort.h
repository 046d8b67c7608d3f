// Sorts a few dozen entries by counting, for each, how many are smaller. That is quadratic, but
// vector instructions do it in a few cycles per entry, and no branch depends on the keys.
#pragma once

#include <cstddef>
#include <span>

#include "tusk/detail/record.h"

namespace tusk {

inline constexpr size_t kWindow = 32;

/// Puts up to kWindow entries at `to`, which may be where they are, in the order of their prefixes.
/// Equal ones keep their order.
void sort_window_by_prefix(std::span<const detail::SortEntry> entries, detail::SortEntry* to);

/// The same by whole keys. These agree in their first `depth` bytes, and the entries hold their
/// prefixes at that depth.
void sort_window_by_key(const char* records, size_t depth,
                        std::span<const detail::SortEntry> entries, detail::SortEntry* to);

}  // namespace tusk
