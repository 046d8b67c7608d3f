#include "fs/path.h"

#include <algorithm>

namespace tusk {

std::optional<Uri> parse_uri(std::string_view text) {
  constexpr std::string_view kSchemeCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.";
  const size_t colon = text.find_first_not_of(kSchemeCharacters);
  // The first character must be a letter, and the other scheme characters all sort before 'A'.
  if (colon == std::string_view::npos || colon == 0 || text[0] < 'A' ||
      !text.substr(colon).starts_with(":/")) {
    return std::nullopt;
  }
  Uri uri{.scheme = text.substr(0, colon), .authority = {}, .path = text.substr(colon + 1)};
  if (uri.path.starts_with("//")) {
    const size_t slash = std::min(uri.path.find('/', 2), uri.path.size());
    uri.authority = uri.path.substr(2, slash - 2);
    uri.path.remove_prefix(slash);
  }
  return uri;
}

std::string_view root_path(std::string_view path) {
  const std::optional<Uri> uri = parse_uri(path);
  return path.substr(0, uri ? path.size() - uri->path.size() + 1 : 1);
}

std::string parent_path(std::string_view path) {
  return std::string(path.substr(0, std::max(path.rfind('/'), root_path(path).size())));
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string join_path(std::string_view directory, std::string_view name) {
  std::string path;
  path.reserve(directory.size() + 1 + name.size());
  path += directory;
  if (!path.ends_with('/')) path += '/';
  path += name;
  return path;
}

bool is_within(std::string_view path, std::string_view directory) {
  return path == directory || path.starts_with(join_path(directory, ""));
}

}  // namespace tusk
