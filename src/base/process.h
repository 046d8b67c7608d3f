#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.h"

namespace tusk {

/// The ends of a new pipe, which close on exec.
struct Pipe {
  /// Throws Error if there are no descriptors left.
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

/// `strings` as exec and posix_spawn take them. The pointers live as long as the strings.
std::vector<char*> c_strings(const std::vector<std::string>& strings);

/// The path that this executable was started from, even if the file has since been replaced.
std::string own_path();

/// Whether `path` is a regular file that this process may execute.
bool is_program(const std::string& path);

/// The first program of this name in the directories of the PATH.
std::optional<std::string> find_on_path(std::string_view name);

/// Runs `command`, whose first word is looked up in the PATH, with this process's streams. Returns
/// whether it exited with 0. Throws Error if it cannot be started.
bool run_program(const std::vector<std::string>& command);

/// Replaces this process with the file `program`. `command` starts with the name that it will see.
[[noreturn]] void become_program(const std::string& program,
                                 const std::vector<std::string>& command);

}  // namespace tusk
