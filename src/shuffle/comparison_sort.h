#pragma once

#include <cstdint>
#include <span>

#include "tusk/detail/key_order.h"

namespace tusk {

/// A stable sort of entries by a hand-written order, in `keys`' slots. It ends, and loses no entry,
/// even if that order contradicts itself. `scratch` has room for all entries, and `heartbeats` goes
/// up as the sort gets on.
void sort_by_comparison(const char* records, std::span<detail::SortEntry> entries,
                        detail::SortEntry* scratch, detail::DecodedKeys& keys,
                        uint64_t& heartbeats);

}  // namespace tusk
