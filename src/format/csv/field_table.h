#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "base/cpu.h"
#include "format/csv/field_cutter.h"
#include "tusk/detail/buffer.h"
#include "tusk/detail/input_record.h"

namespace tusk {

/// Cuts a batch of CSV rows into fields, with vector code and copies only from rows that have
/// doubled quotes. It leaves malformed rows to a FieldCutter.
class FieldTable {
 public:
  /// Cuts the first few of `rows`, which should have `width` fields, and returns how many: at least
  /// one, if there is one. They lie in order in one text, and the 64 bytes after each
  /// must be readable.
  size_t fill(std::span<const detail::InputRecord> rows, CsvDialect dialect, size_t width);

  /// The `width` fields of a row of the batch, or null if it was left out.
  const std::string_view* find(size_t row) const {
    const std::string_view* const fields = &fields_[row * width_];
    return fields->data() != nullptr ? fields : nullptr;
  }

 private:
  const VectorLevel level_ = vector_level();
  size_t width_ = 0;
  std::vector<std::string_view> fields_;
  detail::Buffer copies_;
};

}  // namespace tusk
