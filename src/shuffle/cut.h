#pragma once

#include "tusk/detail/program.h"
#include "tusk/detail/record.h"

namespace tusk {

/// Whether `record` comes before all the keys that equal `cut` or, given `same_group`, are grouped
/// with it.
inline bool is_before_cut(const detail::Program& program, detail::KeyPredicate same_group,
                          const detail::Record& record, const detail::Record& cut) {
  if (same_group != nullptr && same_group(record, cut)) return false;
  return program.order != nullptr ? program.order->less(record, cut) : record.key() < cut.key();
}

}  // namespace tusk
