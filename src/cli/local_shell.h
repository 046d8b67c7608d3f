#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::cli {

/// Whether Hadoop would hide a file of this name, as the checksums of another.
inline bool is_checksum_file(std::string_view name) {
  return name.starts_with('.') && name.ends_with(".crc");
}

/// A local path, and the way that the user spelled it.
struct Item {
  std::filesystem::path path;
  std::string shown;

  /// An operand taken as it is.
  static Item literal(const std::string& operand);

  /// What an operand matches as a glob, in order. Throws Error if that is nothing.
  static std::vector<Item> matches(const std::string& operand);

  Item child(const std::string& name) const;

  /// A directory's entries by name, without the checksum files that Hadoop keeps and hides.
  std::vector<Item> children() const;

  /// Removes the checksum that Hadoop may keep for this path. A stale one would fail its reads.
  void drop_checksum() const;

  /// Throws Error in the form that Hadoop uses.
  [[noreturn]] void fail(std::string_view problem) const;

  /// Fails with the text of errno unless `succeeded`.
  void check(bool succeeded) const;
};

/// One run of a `tusk fs` command on local files. As in Hadoop, a failure is printed and the
/// command goes on to its next path.
class LocalShell {
 public:
  LocalShell(std::string_view name, std::vector<std::string> flags,
             std::vector<std::string> operands);

  std::string_view name() const { return name_; }
  const std::vector<std::string>& flags() const { return flags_; }
  bool has(std::string_view flag) const;
  std::span<const std::string> operands() const { return operands_; }

  /// Runs `action`. If it throws, prints why and makes the status 1.
  void attempt(const std::function<void()>& action);

  /// What `operands` match. One that matches nothing is a failed attempt.
  std::vector<Item> expand(std::span<const std::string> operands);

  /// Attempts `action` on all that the operands match.
  void for_each_match(const std::function<void(const Item&)>& action);

  int status() const { return status_; }
  void set_failed() { status_ = 1; }

 private:
  std::string_view name_;
  std::vector<std::string> flags_;
  std::vector<std::string> operands_;
  int status_ = 0;
};

}  // namespace tusk::cli
