#include "tusk/detail/record.h"

#include <fmt/format.h>

#include "base/errors.h"

namespace tusk::detail {

void widen_header(char* record, size_t key_size, size_t value_size) {
  constexpr size_t kMaxRecord = size_t{1} << 31;
  const size_t size = key_size + value_size;
  if (size >= kMaxRecord) {
    abandon_task(fmt::format(
        "a key and its value take {} bytes, and the limit is 2 GiB: write smaller records", size));
  }
  std::memmove(record + kLongHeader, record + kShortHeader, size);
  store(record, kLongHeaderMark);
  store(record + 1, static_cast<uint32_t>(key_size));
  store(record + 5, static_cast<uint32_t>(value_size));
}

}  // namespace tusk::detail
