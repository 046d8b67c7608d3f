// An order that only the user's code knows. Each key is decoded once, and the loops that compare
// many are here, where the comparison is inlined.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "tusk/detail/record.h"

namespace tusk::detail {

/// Keys in numbered slots. A SortEntry names its slot in its prefix.
class DecodedKeys {
 public:
  static constexpr size_t kFew = 16;

  virtual ~DecodedKeys() = default;

  /// Drops all keys, and makes `count` slots.
  virtual void reset(size_t count) = 0;

  virtual void decode(size_t slot, const Record& record) = 0;
  virtual bool less(size_t a, size_t b) const = 0;

  /// Moves the entries whose keys come before the pivot, or `with_equal` not after it, to the
  /// front, and counts them. Both sides keep their order. `scratch` has room for all.
  virtual size_t partition(std::span<SortEntry> entries, size_t pivot, bool with_equal,
                           SortEntry* scratch) const = 0;

  /// A stable sort of up to kFew entries. It loses none, even if the order contradicts itself.
  virtual void sort_few(std::span<SortEntry> entries) const = 0;
};

struct KeyOrder {
  KeyPredicate less;
  std::unique_ptr<DecodedKeys> (*make_keys)();
};

/// `Keys` has a type K, `read_key(record, key)` and `less(a, b)`. No branch here depends on what
/// a comparison says, which is a coin toss.
template <class Keys>
class TypedKeys final : public DecodedKeys {
  using K = typename Keys::K;

 public:
  ~TypedKeys() override { std::destroy_n(keys_, count_); }

  void reset(size_t count) override {
    std::destroy_n(keys_, std::exchange(count_, 0));
    size_t room = count * sizeof(K) + alignof(K);
    void* memory = memory_.reserve(room);
    keys_ = static_cast<K*>(std::align(alignof(K), count * sizeof(K), memory, room));
    std::uninitialized_value_construct_n(keys_, count);
    count_ = count;
  }

  [[gnu::flatten]] void decode(size_t slot, const Record& record) override {
    Keys::read_key(record, keys_[slot]);
  }

  bool less(size_t a, size_t b) const override { return Keys::less(keys_[a], keys_[b]); }

  size_t partition(std::span<SortEntry> entries, size_t pivot, bool with_equal,
                   SortEntry* scratch) const override {
    const K& bound = keys_[pivot];
    if (with_equal) return split(entries, scratch, [&](auto& k) { return !Keys::less(bound, k); });
    return split(entries, scratch, [&](auto& k) { return Keys::less(k, bound); });
  }

  void sort_few(std::span<SortEntry> entries) const override {
    SortEntry copies[kFew];
    size_t places[kFew];
    for (size_t i = 0; i < entries.size(); ++i) {
      copies[i] = entries[i];
      size_t place = i;
      for (size_t earlier = 0; earlier < i; ++earlier) {
        const size_t passes = Keys::less(keys_[copies[i].prefix], keys_[copies[earlier].prefix]);
        places[earlier] += passes;
        place -= passes;
      }
      places[i] = place;
    }
    size_t taken = 0;
    for (size_t i = 0; i < entries.size(); ++i) taken |= size_t{1} << places[i];
    if (taken + 1 != size_t{1} << entries.size()) return;
    for (size_t i = 0; i < entries.size(); ++i) entries[places[i]] = copies[i];
  }

 private:
  template <class Leads>
  size_t split(std::span<SortEntry> entries, SortEntry* scratch, Leads leads) const {
    const K* const keys = keys_;
    size_t front = 0;
    for (size_t i = 0; i < entries.size(); ++i) {
      const SortEntry entry = entries[i];
      const size_t stays = leads(keys[entry.prefix]);
      entries[front] = entry;
      scratch[i - front] = entry;
      front += stays;
    }
    std::memcpy(entries.data() + front, scratch, entries.subspan(front).size_bytes());
    return front;
  }

  Buffer memory_;
  K* keys_ = nullptr;
  size_t count_ = 0;
};

/// Asks a question about the keys of two records.
template <class Keys, bool (*kQuestion)(const typename Keys::K&, const typename Keys::K&)>
bool ask(const Record& first, const Record& second) {
  static typename Keys::K a, b;  // Their memory is reused; a worker has one thread.
  Keys::read_key(first, a);
  Keys::read_key(second, b);
  return kQuestion(a, b);
}

template <class Keys>
inline constexpr KeyOrder kKeyOrder{
    .less = &ask<Keys, &Keys::less>,
    .make_keys = []() -> std::unique_ptr<DecodedKeys> {
      return std::make_unique<TypedKeys<Keys>>();
    },
};

}  // namespace tusk::detail
