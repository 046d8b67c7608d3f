#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "format/block_encoder.h"
#include "format/record_reader.h"
#include "fs/file.h"
#include "tusk/data.h"
#include "tusk/detail/bytes_of.h"

namespace tusk {

/// The bytes of keys and values.
using Pairs = std::vector<std::pair<std::string, std::string>>;

class MemoryFile final : public InputFile {
 public:
  explicit MemoryFile(std::string_view bytes) : bytes_(bytes) {}

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    return offset < bytes_.size() ? bytes_.copy(buffer, size, offset) : 0;
  }

 private:
  std::string_view bytes_;
};

using detail::bytes_of;

/// A whole SequenceFile, made as a task would make it.
inline std::string encode_pairs(BlockEncoder& encoder, const Pairs& pairs) {
  constexpr BlockEncoder::Seed kSeed{0x9e37'79b9'7f4a'7c15, 0xc2b2'ae3d'27d4'eb4f};
  detail::Buffer raw;
  DataOutput out(raw);
  for (const auto& [key, value] : pairs) {
    out.write(static_cast<int32_t>(key.size() + value.size()));
    out.write(static_cast<int32_t>(key.size()));
    out.write_bytes(key);
    out.write_bytes(value);
  }
  detail::Buffer file;
  encoder.header(kSeed, file);
  std::string_view rest = raw.view();
  do {
    const size_t size = rest.size() < encoder.min_block() ? rest.size() : encoder.cut(rest);
    encoder.encode(rest.substr(0, size), kSeed, file);
    rest.remove_prefix(size);
  } while (!rest.empty());
  return std::string(file.view());
}

struct PairReading {
  Pairs pairs;
  std::vector<uint64_t> offsets;
  uint64_t bytes = 0;

  bool operator==(const PairReading&) const = default;
};

/// Reads `file` in splits of `split_size`, with a SequenceReader or a SequenceTextReader.
template <class Reader>
PairReading read_pairs(Reader& reader, std::string_view file, uint64_t split_size = 1 << 30) {
  MemoryFile input(file);
  PairReading result;
  for (uint64_t start = 0; start == 0 || start < file.size(); start += split_size) {
    reader.reset(input, {"/f", start, std::min(split_size, file.size() - start)});
    for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
      for (const detail::InputRecord& record : batch) {
        const auto fields = reader.fields(record);
        result.pairs.emplace_back(fields[0], fields[1]);
        result.offsets.push_back(record.offset);
      }
    }
    result.bytes += reader.bytes_read();
  }
  return result;
}

}  // namespace tusk
