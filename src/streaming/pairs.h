// Every stage of a Streaming job reads a PairSource and writes a PairSink, a batch at a time.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tusk/data.h"

namespace tusk::streaming {

/// The Writable that a key or value would be in Hadoop. Text and BytesWritable are held as their
/// content, a LongWritable as its decimal text, and a NullWritable as nothing.
enum class FieldType : uint8_t { kText, kBytes, kLong, kNull };

struct PairTypes {
  FieldType key = FieldType::kText;
  FieldType value = FieldType::kText;

  bool operator==(const PairTypes&) const = default;
};

struct Pair {
  std::string_view key;
  std::string_view value;
};

class PairSource {
 public:
  virtual ~PairSource() = default;

  /// The next pairs, valid until the next call. Empty from the end on.
  virtual std::span<const Pair> next() = 0;
};

class PairSink {
 public:
  virtual ~PairSink() = default;
  virtual void write(std::span<const Pair> pairs) = 0;
};

inline void append_line(detail::Buffer& out, std::string_view text) {
  char* const end = detail::copy_text(out.reserve(text.size() + 1), text);
  *end = '\n';
  out.commit(end + 1);
}

inline void append_line(detail::Buffer& out, const Pair& pair, std::string_view separator) {
  char* end = out.reserve(pair.key.size() + separator.size() + pair.value.size() + 1);
  end = detail::copy_text(end, pair.key);
  end = detail::copy_text(end, separator);
  end = detail::copy_text(end, pair.value);
  *end = '\n';
  out.commit(end + 1);
}

/// Appends what the Writable's `write` would.
void append_writable(detail::Buffer& out, FieldType type, std::string_view field);

/// The number of bytes that `append_writable` appends.
inline size_t writable_size(FieldType type, std::string_view field) {
  if (type == FieldType::kText) return detail::wire_size(field);
  if (type == FieldType::kLong) return sizeof(int64_t);
  return type == FieldType::kBytes ? sizeof(int32_t) + field.size() : 0;
}

}  // namespace tusk::streaming
