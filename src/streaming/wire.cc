#include "streaming/wire.h"

#include <cstring>
#include <optional>

#include "tusk/detail/scan.h"
#include "tusk/error.h"

namespace tusk::streaming {
namespace {

using detail::Buffer;

/// The shuffle counts a buffer's bytes in 32 bits.
constexpr size_t kMaxRecordBytes = size_t{1} << 30;

/// A BytesWritable has its length in front already.
void append_raw_field(Buffer& out, FieldType type, std::string_view field) {
  if (type != FieldType::kBytes) {
    DataOutput(out).write(static_cast<int32_t>(writable_size(type, field)));
  }
  append_writable(out, type, field);
}

/// Nothing if the field has not all arrived.
std::optional<std::string_view> take_raw_field(DataInput& in) {
  if (in.remaining() < sizeof(uint32_t)) return std::nullopt;
  const auto size = in.read<uint32_t>();
  if (size > kMaxRecordBytes) {
    throw Error("the script's output is not rawbytes: it has a length below 0 or above 1 GiB");
  }
  if (in.remaining() < size) return std::nullopt;
  return in.read_bytes(size);
}

Pair split_at_first(std::string_view line, char separator) {
  std::string_view key;
  detail::Cutter(line, separator).next(key);
  return {key, line.substr(std::min(key.size() + 1, line.size()))};
}

Pair split(std::string_view line, const OutputWire& wire) {
  if (wire.protocol == Protocol::kKeyOnlyText) return {line, {}};
  size_t value_start = 0;
  for (int field = 0; field < wire.key_fields; ++field) {
    const size_t found = line.find(wire.separator, value_start);
    if (found == line.npos) return {line, line.substr(line.size())};
    value_start = found + wire.separator.size();
  }
  return {line.substr(0, value_start - wire.separator.size()), line.substr(value_start)};
}

}  // namespace

void encode(const InputWire& wire, PairTypes types, std::span<const Pair> pairs, Buffer& out) {
  if (wire.protocol == Protocol::kRawBytes) {
    for (const Pair& pair : pairs) {
      append_raw_field(out, types.key, pair.key);
      append_raw_field(out, types.value, pair.value);
    }
  } else if (wire.omits_key || wire.protocol == Protocol::kKeyOnlyText) {
    for (const Pair& pair : pairs) append_line(out, wire.omits_key ? pair.value : pair.key);
  } else {
    // A NullWritable is printed as Java prints it.
    const std::string separator =
        wire.separator + (types.value == FieldType::kNull ? "(null)" : "");
    for (const Pair& pair : pairs) append_line(out, pair, separator);
  }
}

void Decoder::take(size_t count) {
  bytes_.extend(count);
  // A line that ends in the last byte waits, in case that is the CR of a CRLF.
  const size_t used =
      wire_.protocol == Protocol::kRawBytes ? cut_raw_bytes() : cut_lines(bytes_.size() - 1);
  const size_t left = bytes_.size() - used;
  if (left > kMaxRecordBytes) throw Error("the script wrote a record of more than 1 GiB");
  if (used > 0) std::memmove(bytes_.data(), bytes_.data() + used, left);
  bytes_.truncate(left);
}

void Decoder::finish() {
  if (bytes_.empty()) return;
  if (wire_.protocol == Protocol::kRawBytes) {
    throw Error("the script's rawbytes output ends in the middle of a pair");
  }
  if (!bytes_.view().ends_with('\n')) bytes_.append_raw('\n');
  cut_lines(bytes_.size());
}

size_t Decoder::cut_lines(size_t size) {
  const char* const text = bytes_.data();
  const char* start = text;
  const bool is_usual = wire_.protocol != Protocol::kKeyOnlyText && wire_.key_fields == 1 &&
                        wire_.separator.size() == 1;
  const char separator = wire_.separator[0];
  while (scanned_ < size) {
    const char* const base = text + scanned_;
    const LineEnds found = find_line_ends(level_, base, size - scanned_, ends_.data(), kBatch);
    for (size_t i = 0; i < found.count; ++i) {
      const char* const next = base + ends_[i];
      const char* end = next - 1;
      if (end != start && end[-1] == '\r') --end;
      pairs_[i] = is_usual ? split_at_first({start, end}, separator) : split({start, end}, wire_);
      start = next;
    }
    sink_.write({pairs_.data(), found.count});
    scanned_ += found.scanned;
  }
  const auto used = static_cast<size_t>(start - text);
  scanned_ = size - used;
  return used;
}

size_t Decoder::cut_raw_bytes() {
  DataInput in(bytes_.view());
  while (true) {
    const size_t used = bytes_.size() - in.remaining();
    const std::optional<std::string_view> key = take_raw_field(in);
    if (!key) return used;
    const std::optional<std::string_view> value = take_raw_field(in);
    if (!value) return used;
    pairs_[0] = {*key, *value};
    sink_.write({pairs_.data(), 1});
  }
}

}  // namespace tusk::streaming
