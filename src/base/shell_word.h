#pragma once

#include <string>
#include <string_view>

namespace tusk {

/// `text` as bash needs it between single quotes. Control characters become escapes, so that they
/// cannot act on a terminal.
std::string shell_escaped(std::string_view text);

/// `text` as one word for bash, in quotes only if it needs them.
std::string shell_word(std::string_view text);

}  // namespace tusk
