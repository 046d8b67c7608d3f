#include "format/csv/field_table.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "format/block_masks.h"

namespace tusk {
namespace {

using namespace block_masks;
using Rows = std::span<const detail::InputRecord>;

/// So many fields and their text stay in the L1 cache until the mapper reads them.
constexpr size_t kBatchFields = 1024;

/// Takes the outer quotes off the fields. False unless those were all `quotes` of the row.
inline bool strip_quotes(std::span<std::string_view> fields, size_t quotes) {
  for (std::string_view& field : fields) {
    if (field.size() < 2 || field.front() != '"' || field.back() != '"') continue;
    field = {field.data() + 1, field.size() - 2};
    quotes -= 2;
  }
  return quotes == 0;
}

/// Makes `field` a copy in `out`, with one quote for each two. False if a quote stands alone.
template <class Vector>
bool undouble_quotes(std::string_view& field, char*& out) {
  const char* const end = field.data() + field.size();
  char* const copy = out;
  for (const char* in = field.data(); in < end;) {
    const size_t plain = std::min<size_t>(std::countr_zero(Vector::equal(in, '"')), end - in);
    std::memcpy(out, in, kBlock);
    in += plain;
    out += plain;
    if (plain == kBlock || in == end) continue;
    if (in + 1 == end || in[1] != '"') return false;
    in += 2;
    ++out;
  }
  field = {copy, out};
  return true;
}

/// Deals with the quotes that strip_quotes has left in the fields of `row`. False for a stray one.
template <class Vector>
bool undouble_row(std::string_view row, std::span<std::string_view> fields, char*& out) {
  for (std::string_view& field : fields) {
    const bool was_quoted = field.data() != row.data() && *(field.data() - 1) == '"';
    if (was_quoted ? !undouble_quotes<Vector>(field, out) : field.find('"') != field.npos)
      return false;
  }
  return true;
}

/// Whether `row` was cut into exactly `width` fields. It may write kBlock more than that.
template <class Vector>
bool cut_row(std::string_view row, CsvDialect dialect, std::string_view* fields, size_t width,
             char*& copies) {
  const char* const end = row.data() + row.size();
  const char* start = row.data();
  std::string_view* const last = fields + width - 1;
  std::string_view* out = fields;
  const auto add_fields = [&](const char* block, uint64_t separators) {
    for (; separators != 0; separators &= separators - 1) {
      const char* const stop = block + std::countr_zero(separators);
      *out++ = {start, stop};
      start = stop + 1;
    }
  };
  size_t quote_count = 0;
  uint64_t carry = 0;
  const auto add_block = [&](const char* block, uint64_t wanted) {
    const uint64_t separators = Vector::equal(block, dialect.separator) & wanted;
    const uint64_t quotes = Vector::equal(block, '"') & wanted;
    if ((quotes | carry) == 0 || !dialect.quotes) return add_fields(block, separators);
    quote_count += std::popcount(quotes);
    add_fields(block, separators & ~in_quotes(quotes, carry));
  };
  const char* block = start;
  for (; static_cast<size_t>(end - block) >= kBlock; block += kBlock) {
    add_block(block, ~uint64_t{0});
    if (out > last) return false;
  }
  add_block(block, first_bits(end - block));
  if (out != last) return false;
  *out = {start, end};
  return quote_count == 0 || strip_quotes({fields, width}, quote_count) ||
         undouble_row<Vector>(row, {fields, width}, copies);
}

template <class Vector>
void cut_rows(Rows rows, CsvDialect dialect, std::string_view* fields, size_t width, char* copies) {
  for (const detail::InputRecord& row : rows) {
    if (!cut_row<Vector>(row.bytes, dialect, fields, width, copies)) *fields = {};
    fields += width;
  }
}

#ifdef __x86_64__
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]]
void cut_avx2(Rows rows, CsvDialect dialect, std::string_view* fields, size_t width, char* copies) {
  cut_rows<Avx2>(rows, dialect, fields, width, copies);
}

[[gnu::target("avx512f,avx512bw,bmi,bmi2,popcnt"), gnu::flatten]]
void cut_avx512(Rows rows, CsvDialect dialect, std::string_view* fields, size_t width,
                char* copies) {
  cut_rows<Avx512>(rows, dialect, fields, width, copies);
}
#endif

}  // namespace

size_t FieldTable::fill(Rows rows, CsvDialect dialect, size_t width) {
  width_ = width;
  fields_.resize(kBatchFields + width + kBlock);
  rows = rows.first(std::min(rows.size(), 1 + kBatchFields / width));
  static_assert(detail::Buffer::kSlack >= kBlock);
  const size_t bytes = rows.empty() ? 0 : rows.back().bytes.end() - rows.front().bytes.begin();
  auto* cut = cut_rows<Portable>;
#ifdef __x86_64__
  if (level_ == VectorLevel::kAvx2) cut = cut_avx2;
  if (level_ == VectorLevel::kAvx512) cut = cut_avx512;
#endif
  cut(rows, dialect, fields_.data(), width, copies_.reserve(bytes));
  return rows.size();
}

}  // namespace tusk
