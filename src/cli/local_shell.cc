#include "cli/local_shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "fs/file_systems.h"
#include "fs/glob.h"
#include "fs/path.h"
#include "tusk/configuration.h"
#include "tusk/error.h"

namespace tusk::cli {

namespace fs = std::filesystem;

Item Item::literal(const std::string& operand) {
  std::string shown = operand;
  while (shown.size() > 1 && shown.ends_with('/') && !shown.ends_with("//")) shown.pop_back();
  return {FileSystems(Configuration()).qualify(operand), shown};
}

std::vector<Item> Item::matches(const std::string& operand) {
  const Item pattern = literal(operand);
  if (fs::exists(fs::symlink_status(pattern.path))) return {pattern};

  std::vector<Item> items;
  FileSystems file_systems((Configuration()));
  const fs::path here = operand.starts_with('/') || parse_uri(operand) ? "" : fs::current_path();
  for (const FileStatus& match : glob(file_systems.of("/"), pattern.path)) {
    std::string shown = match.path;
    if (parse_uri(operand)) {
      shown = "file://" + match.path;
    } else if (!here.empty()) {
      shown = fs::path(match.path).lexically_relative(here);
    }
    items.push_back({match.path, shown});
  }
  if (items.empty()) pattern.fail("No such file or directory");
  return items;
}

Item Item::child(const std::string& name) const {
  return {path / name, shown == "." ? name : join_path(shown, name)};
}

std::vector<Item> Item::children() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const std::string_view name = base_name(entry.path().native());
    if (!is_checksum_file(name)) names.emplace_back(name);
  }
  std::ranges::sort(names);
  std::vector<Item> items;
  items.reserve(names.size());
  for (const std::string& name : names) items.push_back(child(name));
  return items;
}

void Item::drop_checksum() const {
  std::error_code ignored;
  fs::remove(path.parent_path() / fmt::format(".{}.crc", path.filename().native()), ignored);
}

void Item::fail(std::string_view problem) const {
  throw Error(fmt::format("`{}': {}", shown, problem));
}

void Item::check(bool succeeded) const {
  if (!succeeded) fail(std::generic_category().message(errno));
}

LocalShell::LocalShell(std::string_view name, std::vector<std::string> flags,
                       std::vector<std::string> operands)
    : name_(name), flags_(std::move(flags)), operands_(std::move(operands)) {}

bool LocalShell::has(std::string_view flag) const {
  return std::ranges::find(flags_, flag) != flags_.end();
}

void LocalShell::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const fs::filesystem_error& error) {
    fmt::print(stderr, "{}: `{}': {}\n", name_, error.path1().string(), error.code().message());
    set_failed();
  } catch (const Error& error) {
    fmt::print(stderr, "{}: {}\n", name_, error.what());
    set_failed();
  }
}

std::vector<Item> LocalShell::expand(std::span<const std::string> operands) {
  std::vector<Item> items;
  for (const std::string& operand : operands) {
    attempt([&] { std::ranges::move(Item::matches(operand), std::back_inserter(items)); });
  }
  return items;
}

void LocalShell::for_each_match(const std::function<void(const Item&)>& action) {
  for (const Item& item : expand(operands_)) attempt([&] { action(item); });
}

}  // namespace tusk::cli
