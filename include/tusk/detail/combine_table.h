#pragma once

#include <cstdint>
#include <new>
#include <string_view>

#include "tusk/detail/key_batch.h"
#include "tusk/detail/key_tally.h"
#include "tusk/detail/table_combiners.h"
#include "tusk/detail/table_slots.h"

namespace tusk::detail {

/// Combines map output as it is written, so that only distinct keys are sorted. When the table
/// reaches its limits it is emptied into the shuffle.
template <class Plan>
class CombineTable final : public KeyBatch<typename Plan::V> {
  using V = typename Plan::V;
  using Batch = KeyBatch<V>;
  using Pending = typename Batch::Pending;
  using Combiner = std::conditional_t<Fold<typename Plan::Combine>, FoldingCombiner<Plan>,
                                      PairwiseCombiner<Plan>>;

  using State = typename Combiner::State;

  struct alignas(32) Slot {
    TableKey key;
    [[no_unique_address]] State state;
    uint32_t records;
  };

  /// Like every key that a combiner is given, it is followed by readable bytes.
  static constexpr char kZeros[Buffer::kSlack] = {};
  static constexpr std::string_view kEmptyKey = kZeros;

  /// A table that saved little is bypassed for this many tablefuls.
  static constexpr uint64_t kBypassRounds = 8;

 public:
  CombineTable(Task& task, RecordSink& sink, PlanRouter<Plan>& router, size_t limit)
      : task_(task), combiner_(task, sink, router), slots_(sizeof(Slot), limit) {}

  /// The batch must have been drained.
  void finish() {
    task_.status.begin(Step::kCombine);
    if (empty_key_records_ > 0) task_.tally->offer_key(kEmptyKey, empty_key_records_);
    emit_all();
    if (empty_key_records_ > 0) combiner_.emit(empty_key_state_, kEmptyKey);
    combiner_.finish();
  }

  void drain() override {
    Pending& shorts = this->short_;
    Pending& longs = this->long_;
    const uint32_t count = shorts.size + longs.size;
    task_.status.output_records += count + this->empty_count_;
    task_.status.interlude(Step::kCombine, [&] {
      if (this->empty_count_ > 0) add_empties();
      if (bypass_ == 0 && !slots_.make_room(count)) {
        if (slots_.saves_little()) bypass_ = kBypassRounds * slots_.used;
        emit_all();
        slots_.clear();
      }
      if (bypass_ > 0) {
        bypass_ -= bypass_ < count ? bypass_ : count;
        task_.tally->miss_some();
        pass_on(shorts);
        pass_on(longs);
      } else {
        slots_.records += count;
        insert<false>(shorts);
        TableKey::hash_all({longs.keys, longs.size}, this->long_bytes_);
        insert<true>(longs);
      }
    });
    shorts.size = longs.size = this->empty_count_ = 0;
    this->long_bytes_.clear();
  }

 private:
  template <bool kLong>
  [[gnu::flatten, gnu::noinline]] void insert(const Pending& pending) {
    Slot* const first = std::launder(reinterpret_cast<Slot*>(slots_.data()));
    Slot* const last = first + slots_.capacity() - 1;
    const int shift = slots_.shift();
    const uint32_t count = pending.size;
    Slot* homes[Batch::kCapacity];
    for (uint32_t i = 0; i < count; ++i) {
      const TableKey& key = pending.keys[i];
      homes[i] = first + ((kLong ? key.long_hash() : key.short_hash()) >> shift);
      __builtin_prefetch(homes[i]);
      if (kLong) __builtin_prefetch(homes[i] + 1);
    }

    for (uint32_t i = 0; i < count; ++i) {
      if (kLong && i + 8 < count) homes[i + 8]->key.prefetch(slots_.long_keys);
      const TableKey& key = pending.keys[i];
      const std::string_view bytes = kLong ? key.long_bytes(this->long_bytes_) : key.short_bytes();
      for (Slot* slot = homes[i];; slot = slot == last ? first : slot + 1) {
        if (holds<kLong>(*slot, key, bytes)) [[likely]] {
          ++slot->records;
          combiner_.add(slot->state, pending.values[i], bytes);
          break;
        }
        if (slot->key.empty()) {
          new (slot) Slot{kLong ? key.moved(bytes, slots_.long_keys) : key,
                          Combiner::start(pending.values[i]), 1};
          ++slots_.used;
          break;
        }
      }
    }
  }

  [[gnu::flatten, gnu::noinline]] void add_empties() {
    const V* value = this->empty_values_;
    const V* const end = value + this->empty_count_;
    State state = empty_key_records_ > 0 ? empty_key_state_ : Combiner::start(*value++);
    for (; value != end; ++value) combiner_.add(state, *value, kEmptyKey);
    empty_key_state_ = state;
    empty_key_records_ += this->empty_count_;
  }

  template <bool kLong>
  bool holds(const Slot& slot, const TableKey& key, std::string_view bytes) const {
    if constexpr (kLong) {
      return slot.key.low == key.low && slot.key.is_long() &&
             slot.key.long_bytes(slots_.long_keys) == bytes;
    } else {
      return ((slot.key.low ^ key.low) | (slot.key.high ^ key.high)) == 0;
    }
  }

  [[gnu::noinline]] void pass_on(const Pending& pending) {
    for (uint32_t i = 0; i < pending.size; ++i) {
      combiner_.emit(Combiner::start(pending.values[i]), pending.keys[i].bytes(this->long_bytes_));
    }
  }

  void emit_all() {
    const Slot* slot = std::launder(reinterpret_cast<Slot*>(slots_.data()));
    KeyTally& tally = *task_.tally;
    constexpr size_t kBlock = 2048;  // Divides every capacity.
    constexpr size_t kLookahead = 24;
    for (size_t left = slots_.capacity(); left > 0; left -= kBlock) {
      // Whether a slot is used is a coin toss, so they are gathered without branching on it.
      const Slot* used[kBlock];
      size_t count = 0;
      for (const Slot* end = slot + kBlock; slot != end; ++slot) {
        used[count] = slot;
        count += slot->key.empty() ? 0 : 1;
      }
      for (size_t i = 0; i < count; ++i) {
        if (i + kLookahead < count) used[i + kLookahead]->key.prefetch(slots_.long_keys);
        const std::string_view key = used[i]->key.bytes(slots_.long_keys);
        if (used[i]->records > tally.threshold) [[unlikely]] {
          tally.offer_key(key, used[i]->records);
        }
        combiner_.emit(used[i]->state, key);
      }
      ++task_.status.heartbeats;
    }
    tally.end_round();
  }

  Task& task_;
  Combiner combiner_;
  TableSlots slots_;
  State empty_key_state_{};
  uint64_t empty_key_records_ = 0;
  uint64_t bypass_ = 0;  ///< How many more records skip the table.
};

}  // namespace tusk::detail
