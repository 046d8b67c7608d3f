#include "runner/make_parents.h"

#include <fmt/format.h>

#include <optional>
#include <ranges>

#include "fs/path.h"
#include "tusk/error.h"

namespace tusk {

void make_parents(FileSystem& file_system, const std::string& path,
                  std::vector<std::string>& made) {
  std::vector<std::string> missing;
  for (std::string parent = parent_path(path); parent != root_path(path);
       parent = parent_path(parent)) {
    if (const std::optional<FileStatus> existing = file_system.status(parent)) {
      if (existing->type == FileType::kDirectory) break;
      throw Error(fmt::format("Cannot make {}: {} is not a directory", path, parent));
    }
    missing.push_back(parent);
  }
  for (const std::string& directory : std::views::reverse(missing)) {
    if (file_system.make_directory(directory)) made.push_back(directory);
  }
}

}  // namespace tusk
