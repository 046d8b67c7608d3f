#include "base/shell_word.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace tusk {

std::string shell_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ' || c == 0x7f) {
      escaped += fmt::format("'$'\\x{:02x}''", c);
    } else {
      escaped += c == '\'' ? "'\\''" : std::string(1, c);
    }
  }
  return escaped;
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=.,/:@%").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return fmt::format("'{}'", shell_escaped(text));
}

}  // namespace tusk
