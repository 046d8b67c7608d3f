// What local paths name, one at a time or a directory's worth.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fs/file_system.h"

namespace tusk {

/// See FileSystem::status.
std::optional<FileStatus> local_status(const std::string& path);

/// See FileSystem::list. A large directory is examined by several threads, which end with the call.
std::vector<FileStatus> list_local_directory(const std::string& directory, std::string_view prefix);

}  // namespace tusk
