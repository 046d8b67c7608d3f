// Turns records into the raw bytes of output files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <typeinfo>

#include "tusk/data.h"
#include "tusk/output_format.h"
#include "tusk/text_output.h"
#include "tusk/writables.h"

namespace tusk::detail {

enum class Layout : uint8_t {
  kLines,      ///< As TextOutputFormat writes them.
  kRaw,        ///< The same without separators and line ends.
  kWritables,  ///< As in an uncompressed SequenceFile: two int32 lengths, the key and the value.
  kCustom,     ///< By the user's OutputFormat.
};

constexpr bool is_text(Layout layout) { return layout == Layout::kLines || layout == Layout::kRaw; }

/// What the engine needs to know of the types that go to a file.
struct RecordTypes {
  std::string (*key_class)();  ///< Null unless both types have bytes.
  std::string (*value_class)();
  bool has_text;
  const std::type_info* format;  ///< Of the OutputFormat that takes these types.
};

template <class K, class V>
inline constexpr RecordTypes kRecordTypes = [] {
  RecordTypes types{nullptr, nullptr, printable<K>() && printable<V>(),
                    &typeid(OutputFormat<K, V>)};
  if constexpr (storable<K>() && storable<V>()) {
    types.key_class = &java_class<K>;
    types.value_class = &java_class<V>;
  }
  return types;
}();

/// Collects whole records until they reach a limit; `flush` then empties `bytes`. Whoever sets the
/// layout has checked that the records' types allow it.
class FileSink {
 public:
  FileSink(std::string field_separator, size_t flush_at)
      : bytes(flush_at), separator(std::move(field_separator)), limit(flush_at) {}
  virtual ~FileSink() = default;
  virtual void flush() = 0;

  Buffer bytes;
  Layout layout = Layout::kLines;
  AnyOutputFormat* custom = nullptr;
  const std::string separator;
  const size_t limit;
};

/// A task's files besides its part file.
class NamedSinks {
 public:
  virtual ~NamedSinks() = default;

  /// The sink for the next record of the output `name`.
  virtual FileSink& select(std::string_view name, const RecordTypes& types) = 0;
};

bool register_named_outputs();

/// Tells the engine before `main` that some code in this executable writes to a named output.
template <class K, class V>
inline const bool kWritesNamedOutput = register_named_outputs();

void set_writable_lengths(Buffer& out, size_t start, size_t key_end);

template <class K, class V>
[[gnu::noinline, gnu::flatten]] void write_writables(Buffer& out, View<K> key, View<V> value) {
  const size_t start = out.size();
  out.extend(2 * sizeof(uint32_t));
  DataOutput(out).write(key);
  const size_t key_end = out.size();
  DataOutput(out).write(value);
  set_writable_lengths(out, start, key_end);
}

template <class K, class V>
[[gnu::noinline]] void write_custom(FileSink& sink, View<K> key, View<V> value) {
  TextOutput out(sink.bytes);
  static_cast<OutputFormat<K, V>*>(sink.custom)
      ->write(static_cast<const K&>(Owned<K>(key)), static_cast<const V&>(Owned<V>(value)), out);
}

template <class K, class V>
[[gnu::noinline]] void write_raw(Buffer& out, View<K> key, View<V> value) {
  TextOutput(out) << key << value;
}

/// In a line, Nothing is left out, and so is its separator.
template <class K, class V>
[[gnu::flatten]] inline void write_record(FileSink& sink, View<K> key, View<V> value) {
  constexpr bool kHasKey = !std::same_as<K, Nothing>;
  constexpr bool kHasValue = !std::same_as<V, Nothing>;
  if (sink.layout == Layout::kLines) [[likely]] {
    if constexpr (printable<K>() && printable<V>() && (kHasKey || kHasValue)) {
      sink.bytes.in_registers([&](Buffer& bytes) {
        TextOutput out(bytes);
        out << key;
        if (kHasKey && kHasValue) out << sink.separator;
        out << value << '\n';
      });
    }
  } else if (sink.layout == Layout::kRaw) {
    if constexpr (printable<K>() && printable<V>()) write_raw<K, V>(sink.bytes, key, value);
  } else if (sink.layout == Layout::kCustom) {
    write_custom<K, V>(sink, key, value);
  } else if constexpr (storable<K>() && storable<V>()) {
    write_writables<K, V>(sink.bytes, key, value);
  }
  if (sink.bytes.size() >= sink.limit) [[unlikely]] {
    sink.flush();
  }
}

}  // namespace tusk::detail
