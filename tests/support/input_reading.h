#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "format/split_format.h"
#include "support/temp_dir.h"
#include "tusk/error.h"

namespace tusk {

/// A whole record is a row of one field.
using Rows = std::vector<std::vector<std::string>>;

/// Plans and reads the files of one directory, as a job would.
struct InputReading {
  void write(std::string_view bytes, const std::string& name = "f") {
    systems.of("/").remove(dir / name);  // Truncating instead would make ext4 wait for the disk.
    dir.write(name, bytes);
  }

  std::vector<Split> plan() {
    const InputSet set{.paths = {paths}, .conf = conf, .shape = shape};
    return plan_input({&set, 1}, systems).splits;
  }

  /// Going `backwards`, a format learns nothing from the splits before the one that it reads.
  Rows read(uint64_t split_size = 1 << 30, bool backwards = false) {
    conf.set(kSplitMaxSizeKey, split_size);
    const std::vector<Split> splits = plan();
    const auto format = make_split_format(systems, conf, shape);
    std::vector<Rows> parts(splits.size());
    for (size_t n = 0; n < splits.size(); ++n) {
      const size_t i = backwards ? splits.size() - 1 - n : n;
      parts[i] = read_all(format->open(splits[i]));
    }
    Rows rows;
    for (const Rows& part : parts) rows.insert(rows.end(), part.begin(), part.end());
    return rows;
  }

  std::optional<Rows> try_read(uint64_t split_size, bool backwards) {
    try {
      return read(split_size, backwards);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  Rows read_all(RecordReader& reader) const {
    Rows rows;
    for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
      for (const detail::InputRecord& record : batch) {
        const auto fields = shape.kind == detail::RecordShape::kWhole ? std::span(&record.bytes, 1)
                                                                      : reader.fields(record);
        rows.emplace_back(fields.begin(), fields.end());
      }
    }
    return rows;
  }

  TempDir dir;
  std::string paths = dir.path();
  Configuration conf;
  FileSystems systems{conf};
  detail::RecordShape shape;
};

}  // namespace tusk
