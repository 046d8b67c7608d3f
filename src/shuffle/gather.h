#pragma once

#include <array>
#include <span>

#include "shuffle/radix_sort.h"
#include "tusk/detail/record.h"

namespace tusk {

/// The records that entries stand for, in the entries' order.
class Gather final : public detail::RecordSource {
 public:
  Gather(const char* records, std::span<const detail::SortEntry> entries)
      : records_(records), entries_(entries) {}

  /// Takes the entries from a sort that has been started.
  Gather(const char* records, RadixSort& sort) : records_(records), sort_(&sort) {}

  std::span<detail::Record> next() override;

 private:
  const char* records_;
  RadixSort* sort_ = nullptr;
  std::span<const detail::SortEntry> entries_;
  std::array<detail::Record, 160> batch_;
};

}  // namespace tusk
