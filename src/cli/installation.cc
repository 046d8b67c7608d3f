#include "cli/installation.h"

#include <fmt/format.h>

#include "base/process.h"
#include "tusk/error.h"

namespace tusk::cli {

namespace fs = std::filesystem;

std::string_view version() { return TUSK_VERSION; }

fs::path installation_root() {
  const fs::path directory = fs::path(own_path()).parent_path();
  for (const fs::path& root : {directory, directory.parent_path()}) {
    if (fs::exists(root / "share/tusk")) return root;
  }
  throw Error(fmt::format(
      "Cannot find share/tusk in or beside {}; install Tusk with `cmake --install`, or make a "
      "symbolic link to the command instead of a copy",
      directory.string()));
}

std::vector<std::string> link_flags() { return {TUSK_LINK_FLAGS}; }

}  // namespace tusk::cli
