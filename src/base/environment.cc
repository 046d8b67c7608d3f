#include "base/environment.h"

#include <fmt/format.h>

#include <cstdlib>

namespace tusk {

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<std::string> xdg_directory(const char* variable, std::string_view usual) {
  if (const std::string base = environment_variable(variable); base.starts_with('/')) {
    return base + "/tusk";
  }
  const std::string home = environment_variable("HOME");
  if (!home.starts_with('/')) return std::nullopt;
  return fmt::format("{}/{}/tusk", home, usual);
}

}  // namespace tusk
