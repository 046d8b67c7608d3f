// Where Context::write sends a record.
#pragma once

#include <cstdint>
#include <string>

#include "tusk/detail/file_sink.h"
#include "tusk/detail/key_batch.h"
#include "tusk/detail/key_codec.h"
#include "tusk/detail/task.h"
#include "tusk/text_output.h"

namespace tusk::detail {

// These end the task; user code cannot catch them.
[[noreturn]] void fail_combiner_changed_key(const std::string& given, const std::string& written);
[[noreturn]] void fail_combiner_wrote_outside_reduce(const std::string& written);

/// Chooses the reducer of a record.
template <class K, class V>
class Router {
 public:
  virtual ~Router() = default;
  virtual uint32_t partition(View<K> key, View<V> value) = 0;
};

/// What the combine table keeps for a key when the combiner is a Reducer.
template <class V>
struct Kept {
  V value;
  bool present = false;  // The initializer lets a table's slot use the padding after it.
};

/// Whether records of these types can go through the combine table.
template <class K, class V>
concept TableRecord =
    TableValue<V> && storable<V>() && storable<K>() && ordering<K>() == Ordering::kByFields;

enum class Destination : uint8_t { kTable, kShuffle, kFile, kCombined };

/// A stage's types do not say what follows it, so `write` branches on the destination. The branch
/// always goes the same way, and unlike a virtual call it lets each path be inlined.
template <class K, class V>
struct Output {
  Destination destination;
  TaskStatus* status;
  KeyBatch<V>* batch = nullptr;    ///< For kTable.
  FileSink* file = nullptr;        ///< For kFile.
  RecordSink* records = nullptr;   ///< For kShuffle and kCombined.
  Router<K, V>* router = nullptr;  ///< For those two; without one, the partition is 0.
  // For kCombined:
  const K* own_key = nullptr;  ///< The key being combined; null in setup and cleanup.
  bool (*same_key)(const K&, const K&) = nullptr;
  Kept<V>* kept = nullptr;  ///< If set, takes the first value in place of `records`.

  /// `original` is the address of the argument that `key` came from.
  [[gnu::always_inline]] void write(const void* original, View<K> key, View<V> value) {
    if constexpr (TableRecord<K, V>) {
      if (destination == Destination::kTable) [[likely]] {
        status->output_bytes += wire_size(key) + wire_size(value);
        return add_to_table(key, value);
      }
    }
    if constexpr (storable<K>() && storable<V>()) {
      if (destination == Destination::kShuffle) return write_shuffled(key, value);
      if (destination == Destination::kCombined) return write_combined(original, key, value);
    }
    write_to_file(key, value);
  }

 private:
  [[gnu::always_inline]] void add_to_table(View<K> key, View<V> value) {
    if constexpr (String<K>) {
      batch->add(key, value);
    } else if constexpr (Scalar<K>) {
      batch->add_number(rank(key), value);
    } else {
      batch->scratch.clear();
      write_ordered<true>(batch->scratch, key);
      batch->add(batch->scratch.view(), value);
    }
  }

  void write_to_file(View<K> key, View<V> value) {
    ++status->output_records;
    write_record<K, V>(*file, key, value);
  }

  void write_shuffled(View<K> key, View<V> value) {
    ++status->output_records;
    status->output_bytes += wire_size(key) + wire_size(value);
    add_record(*records, router, key, value);
  }

  /// Everything here folds away when a simple combiner is inlined into the table's loop, so the
  /// rare paths take copies and not `this`.
  [[gnu::always_inline]] void write_combined(const void* original, View<K> key, View<V> value) {
    if (original != own_key) check_key(own_key, same_key, K(key));
    if constexpr (TableValue<V>) {
      if (kept != nullptr && !kept->present) {
        *kept = {value, true};
        return;
      }
    }
    add_record(*records, router, key, value);
  }

  [[gnu::noinline]] static void check_key(const K* own, bool (*same)(const K&, const K&),
                                          const K& written) {
    if (own == nullptr) fail_combiner_wrote_outside_reduce(describe(written));
    if (!same(*own, written)) fail_combiner_changed_key(describe(*own), describe(written));
  }

  static void add_record(RecordSink& sink, Router<K, V>* router, View<K> key, View<V> value) {
    const uint32_t partition = router != nullptr ? router->partition(key, value) : 0;
    KeyCodec<K>::add(sink, partition, key, value);
  }
};

}  // namespace tusk::detail
