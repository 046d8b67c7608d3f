#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tusk {

/// Empty if the variable is not set.
std::string environment_variable(const char* name);

/// Tusk's folder in the XDG base directory that `variable` names, or else in `$HOME/usual`. Nothing
/// if neither variable holds an absolute path.
std::optional<std::string> xdg_directory(const char* variable, std::string_view usual);

}  // namespace tusk
