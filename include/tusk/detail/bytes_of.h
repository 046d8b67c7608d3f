#pragma once

#include <string>

#include "tusk/data.h"

namespace tusk::detail {

/// What DataOutput writes for `value`.
template <class T>
std::string bytes_of(const T& value) {
  Buffer buffer;
  DataOutput(buffer).write(value);
  return std::string(buffer.view());
}

}  // namespace tusk::detail
