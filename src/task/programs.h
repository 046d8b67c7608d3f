// The programs that this executable holds.
#pragma once

#include <string_view>

#include "tusk/detail/program.h"

namespace tusk {

/// Throws Error if two programs have the same name, so that a cluster node could not tell which
/// one to run.
void check_program_names();

/// Throws Error if there is none of that name.
const detail::Program& find_program(std::string_view name);

/// Whether any stage in this executable might call `write_to`.
bool has_named_outputs();

}  // namespace tusk
