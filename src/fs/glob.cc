#include "fs/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <clocale>
#include <utility>

#include "fs/path.h"

namespace tusk {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr std::string_view kSpecial = "*?[{\\";

/// The first `wanted` that is neither escaped nor inside braces.
size_t find_outer(std::string_view text, char wanted) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == wanted && depth == 0) return i;
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '{') {
      ++depth;
    } else if (text[i] == '}' && depth > 0) {
      --depth;
    }
  }
  return kNowhere;
}

/// Matches in a UTF-8 locale, so that `?` stands for a character and not for a byte.
bool matches(const std::string& pattern, const std::string& name) {
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = ::uselocale(utf8);
  const bool matched = ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  ::uselocale(previous);
  return matched;
}

class Walk {
 public:
  explicit Walk(FileSystem& file_system) : file_system_(file_system) {}

  /// Finds what `pattern` matches below the directory `path`.
  void descend(const std::string& path, std::string_view pattern) {
    pattern.remove_prefix(std::min(pattern.find_first_not_of('/'), pattern.size()));
    if (pattern.empty()) {
      if (auto status = file_system_.status(path)) found_.push_back(*std::move(status));
      return;
    }
    const std::string name(pattern.substr(0, pattern.find('/')));
    const std::string_view rest = pattern.substr(name.size());
    const std::string literal = join_path(path, name);
    if (!is_pattern(name) || file_system_.status(literal)) return descend(literal, rest);
    if (expand_braces(path, name, pattern)) return;

    const std::optional<FileStatus> directory = file_system_.status(path);
    if (!directory || directory->type != FileType::kDirectory) return;
    for (FileStatus& entry :
         file_system_.list(path, name.substr(0, name.find_first_of(kSpecial)))) {
      if (!matches(name, std::string(base_name(entry.path)))) continue;
      if (rest.empty()) {
        found_.push_back(std::move(entry));
      } else {
        descend(entry.path, rest);
      }
    }
  }

  std::vector<FileStatus> take() { return std::move(found_); }

 private:
  /// If a pair of braces opens in `name`, the first component of `pattern`, follows each of its
  /// alternatives, which may hold slashes.
  bool expand_braces(const std::string& path, std::string_view name, std::string_view pattern) {
    const size_t open = find_outer(name, '{');
    if (open == kNowhere) return false;
    const std::string_view inside = pattern.substr(open + 1);
    const size_t close = find_outer(inside, '}');
    if (close == kNowhere) return false;
    for (const std::string_view alternative : split_patterns(inside.substr(0, close))) {
      std::string expanded(pattern.substr(0, open));
      expanded.append(alternative).append(inside.substr(close + 1));
      descend(path, expanded);
    }
    return true;
  }

  FileSystem& file_system_;
  std::vector<FileStatus> found_;
};

}  // namespace

std::vector<FileStatus> glob(FileSystem& file_system, const std::string& pattern) {
  const std::string root(root_path(pattern));
  Walk walk(file_system);
  walk.descend(root, std::string_view(pattern).substr(root.size()));
  std::vector<FileStatus> found = walk.take();
  sort_by_path(found);
  found.erase(std::ranges::unique(found, {}, &FileStatus::path).begin(), found.end());
  return found;
}

bool is_pattern(std::string_view path) { return path.find_first_of(kSpecial) != kNowhere; }

std::vector<std::string_view> split_patterns(std::string_view list) {
  std::vector<std::string_view> patterns;
  while (true) {
    const size_t comma = find_outer(list, ',');
    patterns.push_back(list.substr(0, comma));
    if (comma == kNowhere) return patterns;
    list.remove_prefix(comma + 1);
  }
}

}  // namespace tusk
