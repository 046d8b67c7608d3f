#include "streaming/file_pairs.h"

#include <fmt/format.h>

#include <charconv>

#include "base/errors.h"
#include "tusk/error.h"
#include "tusk/writables.h"

namespace tusk::streaming {
namespace {

using detail::Buffer;
using detail::Layout;

void append_text(Buffer& out, FieldType type, std::string_view field) {
  if (type == FieldType::kBytes) [[unlikely]] {
    TextOutput(out) << Bytes(field);
  } else {
    out.append(field);
  }
}

std::string_view content_of_bytes_writable(std::string_view writable) {
  DataInput in(writable);
  return in.read_bytes(in.read<uint32_t>());
}

}  // namespace

InputPairs::InputPairs(const Configuration& conf, const Stage& mapper, detail::InputSource& records,
                       bool keeps_types)
    : conf_(conf),
      mapper_(mapper),
      records_(records),
      has_keys_(reads_pairs(conf)),
      keeps_types_(keeps_types) {}

std::span<const Pair> InputPairs::next() {
  const std::span<const detail::InputRecord> batch = records_.next();
  pairs_.resize(batch.size());
  if (!has_keys_) {
    for (size_t i = 0; i < batch.size(); ++i) pairs_[i].value = batch[i].bytes;
    if (!mapper_.input.omits_key) add_offsets(batch);
    return pairs_;
  }
  for (size_t i = 0; i < batch.size(); ++i) {
    const std::span<const std::string_view> fields = records_.fields(batch[i]);
    pairs_[i] = {fields[0], fields[1]};
  }
  if (records_.binary && !batch.empty()) {
    decode_field(0, &Pair::key);
    decode_field(1, &Pair::value);
  }
  return pairs_;
}

void InputPairs::add_offsets(std::span<const detail::InputRecord> batch) {
  constexpr size_t kMaxDigits = 20;
  char* at = text_[0].reserve(kMaxDigits * batch.size());
  for (size_t i = 0; i < batch.size(); ++i) {
    char* const end = std::to_chars(at, at + kMaxDigits, batch[i].offset).ptr;
    pairs_[i].key = {at, end};
    at = end;
  }
}

/// A script is given a BytesWritable's content, and any other Writable's text or raw bytes.
void InputPairs::decode_field(size_t index, std::string_view Pair::* field) {
  const std::string_view name = records_.field_class(index);
  if (mapper_.kind == Stage::kScript) {
    if (name == Bytes::java_class) {
      for (Pair& pair : pairs_) pair.*field = content_of_bytes_writable(pair.*field);
      return;
    }
    if (mapper_.input.protocol == Protocol::kRawBytes) return;
  } else if (keeps_types_ && name != "org.apache.hadoop.io.Text") {
    throw Error(fmt::format(
        "the input holds {}, and the identity mapper can sort or store only Text. To take it as "
        "text, use -inputformat SequenceFileAsTextInputFormat",
        quote(name)));
  }
  std::optional<WritableText>& printer = printers_.at(index);
  if (!printer) printer.emplace(conf_, name);
  Buffer& text = text_.at(index);
  text.clear();
  for (Pair& pair : pairs_) {
    const size_t start = text.size();
    printer->print(pair.*field, text);
    pair.*field = text.view().substr(start);
  }
  // The buffer may have moved as it grew.
  DataInput all(text.view());
  for (Pair& pair : pairs_) pair.*field = all.read_bytes((pair.*field).size());
}

void OutputPairs::write(std::span<const Pair> pairs) {
  const bool is_usual = file_.layout == Layout::kLines && types_ == PairTypes();
  const std::string_view separator = file_.separator;
  for (const Pair& pair : pairs) {
    if (is_usual) {
      append_line(file_.bytes, pair, separator);
    } else if (file_.layout == Layout::kWritables) {
      write_writables(pair);
    } else {
      write_text(pair);
    }
    if (file_.bytes.size() >= file_.limit) file_.flush();
  }
  status_.output_records += pairs.size();
}

void OutputPairs::write_text(const Pair& pair) {
  const bool is_line = file_.layout == Layout::kLines;
  append_text(file_.bytes, types_.key, pair.key);
  if (types_.value != FieldType::kNull) {
    if (is_line) file_.bytes.append(file_.separator);
    append_text(file_.bytes, types_.value, pair.value);
  }
  if (is_line) file_.bytes.append_raw('\n');
}

void OutputPairs::write_writables(const Pair& pair) {
  Buffer& out = file_.bytes;
  const size_t start = out.size();
  out.extend(2 * sizeof(uint32_t));
  append_writable(out, types_.key, pair.key);
  const size_t key_end = out.size();
  append_writable(out, types_.value, pair.value);
  detail::set_writable_lengths(out, start, key_end);
}

}  // namespace tusk::streaming
