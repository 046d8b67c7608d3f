#pragma once

#include <concepts>
#include <string>

#include "tusk/detail/java_number.h"

namespace tusk {

/// `value` as Java's `toString` gives it.
template <std::floating_point Float>
std::string java_text(Float value) {
  char text[detail::kMaxFloatText];
  return {text, detail::print_java(text, value)};
}

}  // namespace tusk
