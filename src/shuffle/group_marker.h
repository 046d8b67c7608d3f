#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "tusk/detail/key_tally.h"
#include "tusk/detail/program.h"
#include "tusk/detail/record.h"

namespace tusk {

/// Sets `ends` on sorted records, and counts them. Throws Error if it sees that a hand-written
/// order contradicts itself.
class GroupMarker final : public detail::RecordSource {
 public:
  /// Without `same_group`, each key is a group. `tally` is shown the size of each group.
  GroupMarker(detail::RecordSource& sorted, const detail::Program& program,
              detail::KeyPredicate same_group, detail::KeyTally* tally = nullptr);

  /// Gives the bytes of the partition's first record, if that is not among these.
  void start_after(std::string_view least) { least_.append(least); }

  std::span<detail::Record> next() override;

  uint64_t records() const { return records_; }
  uint64_t groups() const { return groups_; }

 private:
  void mark(std::span<detail::Record> batch, const detail::Record& following);
  void start_comparing(const detail::Record& first);
  void decode_latest(const detail::Record& record);
  void mark_by_comparison(std::span<detail::Record> batch, const detail::Record& following);
  void mark_groups(std::span<detail::Record> batch, const detail::Record& following) const;
  void count(std::span<const detail::Record> batch);

  detail::RecordSource& sorted_;
  const detail::Program& program_;
  const detail::KeyPredicate same_group_;
  /// A batch's last record waits for the next batch, which tells what it ends.
  const detail::Record* last_ = nullptr;
  detail::Record held_{};
  detail::Buffer held_bytes_;
  detail::Buffer least_;
  /// For a hand-written order: the least key, and two slots that take turns to hold the latest.
  std::unique_ptr<detail::DecodedKeys> keys_;
  size_t latest_ = 1;
  std::span<detail::Record> ready_;
  detail::KeyTally* const tally_;
  uint64_t group_size_ = 0;
  uint64_t records_ = 0;
  uint64_t groups_ = 0;
};

/// Throws the Error for two keys that were sorted one way and compare the other.
[[noreturn]] void fail_inconsistent_order(const detail::Program& program,
                                          const detail::Record& earlier,
                                          const detail::Record& later);

}  // namespace tusk
