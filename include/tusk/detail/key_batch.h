#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "tusk/detail/buffer.h"

namespace tusk::detail {

/// A key's ordered bytes in the combine table, as two words.
///
///   empty slot   zeros
///   short key    up to 15 bytes padded with zeros, then their count plus one
///   long key     its hash; then where its uint32 size and its bytes are stored, under the byte FF
struct TableKey {
  static constexpr size_t kMaxShort = 15;
  static constexpr int kTagShift = 56;
  static constexpr uint64_t kLongTag = uint64_t{0xff} << kTagShift;

  static Bytes16 of_short(std::string_view bytes) {
    return load_short(bytes) | Bytes16{0, uint64_t{bytes.size() + 1} << kTagShift};
  }

  /// Gives long keys their hashes. Apart from the mapper's loop, these overlap in time.
  static void hash_all(std::span<TableKey> keys, const Buffer& store);

  /// This long key, with a copy of its bytes at the end of another store.
  TableKey moved(std::string_view bytes, Buffer& store) const {
    const uint64_t position = store.size();
    store.append_raw(static_cast<uint32_t>(bytes.size()));
    store.append(bytes);
    return {low, kLongTag + position};
  }

  bool empty() const { return high == 0; }
  bool is_long() const { return high >= kLongTag; }

  std::string_view long_bytes(const Buffer& store) const {
    const char* size = store.data() + (high - kLongTag);
    return {size + sizeof(uint32_t), load<uint32_t>(size)};
  }

  std::string_view short_bytes() const {
    // The mask tells the optimizer that the size is small.
    return {reinterpret_cast<const char*>(this), ((high >> kTagShift) - 1) & kMaxShort};
  }

  std::string_view bytes(const Buffer& store) const {
    return is_long() ? long_bytes(store) : short_bytes();
  }

  [[gnu::always_inline]] void prefetch(const Buffer& store) const {
    const char* bytes = store.data() + ((high - kLongTag) & -uint64_t{is_long()});
    __builtin_prefetch(bytes);
    __builtin_prefetch(bytes + 63);
  }

  /// The high bits are the well-mixed ones.
  uint64_t short_hash() const {
    const Uint128 product = Uint128{low ^ 0x2d35'8dcc'aa6c'78a5} * (high ^ 0x8bb8'4b93'962e'acc9);
    return static_cast<uint64_t>(product ^ product >> 64) * 0x9e37'79b9'7f4a'7c15;
  }
  uint64_t long_hash() const { return low; }
  uint64_t hash() const { return is_long() ? long_hash() : short_hash(); }

  uint64_t low;
  uint64_t high;
};

/// Values that the combine table can hold: small, and with no memory of their own.
template <class V>
concept TableValue = std::is_trivially_copy_constructible_v<V> &&
                     std::is_trivially_destructible_v<V> && sizeof(V) <= 256;

/// Map output on its way to the combine table. Probing for many keys at once lets their cache
/// misses overlap, and keeps the mapper's loop free of the table's branches.
template <class V>
class KeyBatch {
 public:
  static constexpr uint32_t kCapacity = 512;

  virtual ~KeyBatch() = default;

  [[gnu::always_inline]] void add(std::string_view key, const V& value) {
    if (key.size() - 1 >= TableKey::kMaxShort) [[unlikely]] {
      return key.empty() ? add_empty(value) : add_long(key, value);
    }
    add_short(TableKey::of_short(key), value);
  }

  /// For a key whose ordered bytes are those of an unsigned number, big-endian.
  template <class Bits>
  [[gnu::always_inline]] void add_number(Bits key, const V& value) {
    add_short(Bytes16{swap_bytes(key), uint64_t{sizeof key + 1} << TableKey::kTagShift}, value);
  }

  /// Where a composite key is encoded before `add`.
  Buffer scratch;

 protected:
  struct Pending {
    TableKey keys[kCapacity];
    V values[kCapacity];
    uint32_t size = 0;
  };

  /// Moves everything pending into the table.
  virtual void drain() = 0;

  Pending short_;
  Pending long_;  ///< Not hashed yet.
  Buffer long_bytes_;
  /// The empty key needs no probing. It is most of what `split` makes of indented text.
  V empty_values_[kCapacity];
  uint32_t empty_count_ = 0;

 private:
  static constexpr size_t kMaxLongBytes = 16 * 1024;

  [[gnu::always_inline]] void add_short(Bytes16 key, const V& value) {
    const uint32_t index = short_.size++;
    store(reinterpret_cast<char*>(&short_.keys[index]), key);
    short_.values[index] = value;
    if (index + 1 == kCapacity) [[unlikely]] {
      drain();
    }
  }

  [[gnu::always_inline]] void add_empty(const V& value) {
    const uint32_t index = empty_count_++;
    empty_values_[index] = value;
    if (index + 1 == kCapacity) drain();
  }

  [[gnu::noinline]] void add_long(std::string_view key, V value) {
    long_.keys[long_.size] = TableKey().moved(key, long_bytes_);
    long_.values[long_.size] = value;
    if (++long_.size == kCapacity || long_bytes_.size() > kMaxLongBytes) drain();
  }
};

}  // namespace tusk::detail
