#pragma once

#include <string>
#include <vector>

#include "fs/file_system.h"

namespace tusk {

/// Makes the missing directories above the qualified `path`, and adds them to `made`, outermost
/// first. Throws Error if a file is in the way.
void make_parents(FileSystem& file_system, const std::string& path, std::vector<std::string>& made);

}  // namespace tusk
