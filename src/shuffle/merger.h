#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "shuffle/slice_reader.h"
#include "tusk/detail/key_order.h"
#include "tusk/detail/record.h"

namespace tusk {

/// Merges sorted slices with a tree of losers. Equal keys come in the order of their slices.
///
/// A merge by bytes starts with the narrowest and quickest heads, and moves on to wider ones when
/// its keys call for them.
class Merger final : public detail::RecordSource {
 public:
  static constexpr size_t kMaxSlices = 2048;

  class Tournament;

  /// Compares keys by `order`, or by their bytes if it is null. The slices share `buffer_bytes`.
  Merger(const detail::KeyOrder* order, size_t buffer_bytes);
  ~Merger() override;

  /// Starts a merge. All its keys start with the same `shared_bytes`, which are not looked at.
  void open(std::span<const Slice> slices, size_t shared_bytes = 0);

  std::span<detail::Record> next() override;

 private:
  void start_tournament();

  const std::unique_ptr<detail::DecodedKeys> keys_;  ///< Null without an order.
  const size_t buffer_bytes_;
  size_t shared_bytes_ = 0;
  std::unique_ptr<SliceReader[]> all_readers_;
  size_t reader_capacity_ = 0;
  std::span<SliceReader> readers_;
  int outgrown_rules_ = 0;
  std::unique_ptr<Tournament> tournament_;
  std::array<detail::Record, 256> batch_{};
};

}  // namespace tusk
