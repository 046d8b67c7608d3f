#include <fmt/chrono.h>
#include <fmt/format.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "cli/local_commands.h"
#include "fs/local_status.h"
#include "tusk/error.h"

namespace tusk::cli {
namespace {

namespace fs = std::filesystem;

// With -h: `512`, `1 K`, `1.5 K`. Only a whole number of units has no decimal.
std::string size_text(const LocalShell& shell, uint64_t size) {
  if (!shell.has("-h") || size < 1024) return std::to_string(size);
  constexpr std::string_view kUnits = "KMGTPE";
  for (size_t index = 0;; ++index) {
    const uint64_t unit = uint64_t{1} << (10 * (index + 1));
    const double units =
        std::round(10 * static_cast<double>(size) / static_cast<double>(unit)) / 10;
    if (units < 1024) return fmt::format("{:.{}f} {}", units, size % unit ? 1 : 0, kUnits[index]);
  }
}

std::string mode_text(mode_t mode) {
  std::string text = S_ISDIR(mode) ? "drwxrwxrwx" : "-rwxrwxrwx";
  for (size_t bit = 0; bit < 9; ++bit) {
    if ((mode & (1U << bit)) == 0) text[9 - bit] = '-';
  }
  if (mode & S_ISVTX) text[9] = mode & S_IXOTH ? 't' : 'T';
  return text;
}

// Following a link to a directory could lead in circles.
bool is_real_directory(const Item& item) { return fs::is_directory(fs::symlink_status(item.path)); }

std::string user_name(uid_t id) {
  const passwd* const user = ::getpwuid(id);
  return user != nullptr ? user->pw_name : std::to_string(id);
}

std::string group_name(gid_t id) {
  const group* const team = ::getgrgid(id);
  return team != nullptr ? team->gr_name : std::to_string(id);
}

// Asks for each name once, since that reads a file or calls a directory service.
class Names {
 public:
  explicit Names(std::string (*look_up)(id_t)) : look_up_(look_up) {}

  std::string_view of(id_t id) {
    const auto [entry, is_new] = names_.try_emplace(id);
    if (is_new) entry->second = look_up_(id);
    return entry->second;
  }

 private:
  std::string (*look_up_)(id_t);
  std::map<id_t, std::string> names_;
};

// As in Hadoop, a column only ever grows, by one directory's entries at a time.
class Listing {
 public:
  explicit Listing(LocalShell& shell) : shell_(shell) {}

  void print(const std::vector<Item>& items, bool descend) {
    std::vector<Row> rows;
    for (const Item& item : items) shell_.attempt([&] { rows.push_back(measure(item)); });
    for (const auto& [item, status, owner, group] : rows) {
      if (!shell_.has("-C")) {
        fmt::print("{} {:>3} {:{}} {:{}} {:>{}} {:%Y-%m-%d %H:%M} ", mode_text(status.st_mode),
                   S_ISDIR(status.st_mode) ? "-" : "1", owner, owner_width_, group, group_width_,
                   size_text(shell_, status.st_size), size_width_, fmt::localtime(status.st_mtime));
      }
      fmt::print("{}\n", item->shown);
      if (const Item& entry = *item; descend && is_real_directory(entry)) {
        shell_.attempt([&] { print(entry.children(), descend); });
      }
    }
  }

 private:
  struct Row {
    const Item* item;
    struct stat status;
    std::string_view owner;
    std::string_view group;
  };

  Row measure(const Item& item) {
    struct stat status{};
    item.check(::stat(item.path.c_str(), &status) == 0 || ::lstat(item.path.c_str(), &status) == 0);
    const Row row{&item, status, users_.of(status.st_uid), groups_.of(status.st_gid)};
    owner_width_ = std::max(owner_width_, row.owner.size());
    group_width_ = std::max(group_width_, row.group.size());
    size_width_ = std::max(size_width_, std::to_string(status.st_size).size());
    return row;
  }

  LocalShell& shell_;
  Names users_{user_name};
  Names groups_{group_name};
  size_t owner_width_ = 1;
  size_t group_width_ = 1;
  size_t size_width_ = 10;
};

uint64_t total_size(const Item& item) {
  const std::optional<FileStatus> file = local_status(item.path);
  if (!file || file->type != FileType::kDirectory || file->is_link)
    return file && file->type == FileType::kFile ? file->size : 0;
  uint64_t total = 0;
  for (const Item& child : item.children()) total += total_size(child);
  return total;
}

}  // namespace

void list(LocalShell& shell) {
  Listing listing(shell);
  shell.for_each_match([&](const Item& item) {
    if (shell.has("-d") || !fs::is_directory(item.path)) return listing.print({item}, false);
    const std::vector<Item> children = item.children();
    if (!children.empty() && !shell.has("-R") && !shell.has("-C")) {
      fmt::print("Found {} items\n", children.size());
    }
    listing.print(children, shell.has("-R"));
  });
}

void disk_usage(LocalShell& shell) {
  std::vector<std::pair<std::string, std::string>> rows;
  size_t width = 0;
  shell.for_each_match([&](const Item& item) {
    const bool whole = shell.has("-s") || !fs::is_directory(item.path);
    for (const Item& part : whole ? std::vector{item} : item.children()) {
      rows.emplace_back(size_text(shell, total_size(part)), part.shown);
      width = std::max(width, rows.back().first.size());
    }
  });
  // The second column is the size of all replicas.
  for (const auto& [size, path] : rows) fmt::print("{0:{1}}  {0:{1}}  {2}\n", size, width, path);
}

void test(LocalShell& shell) {
  if (shell.flags().size() != 1) throw Error("Give exactly one of -d, -e, -f, -s and -z");
  std::vector<Item> items;
  try {
    items = Item::matches(shell.operands().front());
  } catch (const Error&) {
    return shell.set_failed();  // The status is the whole answer.
  }
  for (const Item& item : items) {
    const bool is_directory = fs::is_directory(item.path);
    const bool is_empty = fs::is_regular_file(item.path) && fs::is_empty(item.path);
    if ((shell.has("-d") && !is_directory) || (shell.has("-f") && is_directory) ||
        (shell.has("-s") && is_empty) || (shell.has("-z") && !is_empty) || !fs::exists(item.path)) {
      shell.set_failed();
    }
  }
}

}  // namespace tusk::cli
