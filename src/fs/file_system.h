#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fs/file.h"

namespace tusk {

enum class FileType {
  kFile,
  kDirectory,
  kBrokenLink,  ///< A symbolic link that leads nowhere.
  kOther,       ///< A pipe, a socket or a device.
};

/// What a path names, once symbolic links are followed.
struct FileStatus {
  std::string path;
  FileType type = FileType::kFile;
  uint64_t size = 0;
  uint64_t block_size = 0;  ///< The natural size of a split.
  uint64_t id = 0;          ///< Survives a rename, and differs once the file has been replaced.
  bool is_link = false;     ///< Whether the last component of `path` is a symbolic link.
};

/// Marks a directory as in use until it is destroyed or its process dies.
class DirectoryLock {
 public:
  virtual ~DirectoryLock() = default;
};

/// A tree of files. Paths are qualified (see FileSystems). Failures throw Error and name the path.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// Empty if nothing has that name.
  virtual std::optional<FileStatus> status(const std::string& path) = 0;

  /// The entries of `directory` whose names start with `prefix`, in byte order.
  virtual std::vector<FileStatus> list(const std::string& directory, std::string_view prefix) = 0;

  /// The path without symbolic links. Its last components need not exist.
  virtual std::string resolve(const std::string& path) = 0;

  /// Opens a regular file.
  virtual std::unique_ptr<InputFile> open(const std::string& path) = 0;

  /// Makes a file that must not exist yet, in a directory that must.
  virtual std::unique_ptr<OutputFile> create(const std::string& path) = 0;

  /// Makes one directory, whose parent must exist. False if the name is taken.
  virtual bool make_directory(const std::string& path) = 0;

  /// Renames atomically. False, with nothing changed, if `to` exists.
  virtual bool rename(const std::string& from, const std::string& to) = 0;

  /// Swaps two existing directories. Where that takes several steps, a crash between them can leave
  /// one of the two under a name that starts with `first`.
  virtual void exchange(const std::string& first, const std::string& second) = 0;

  /// Removes a file, or a directory with all that it holds, without following symbolic links.
  /// A missing path is not an error.
  virtual void remove(const std::string& path) = 0;

  /// Removes a directory unless it holds something.
  virtual void remove_if_empty(const std::string& directory) = 0;

  /// Null if `directory` is locked already, by any process, or is gone. Never waits. Locks may
  /// be unseen by other machines, and where there are none, this always succeeds.
  virtual std::unique_ptr<DirectoryLock> try_lock(const std::string& directory) = 0;

  /// Makes `directory` and all the closed files and directories below it survive a power cut.
  virtual void sync_tree(const std::string& directory) = 0;

  /// Makes the names in `directory` survive a power cut.
  virtual void sync_names(const std::string& directory) = 0;
};

/// Puts `files` in the byte order of their paths. Those of one directory have it already.
inline void sort_by_path(std::span<FileStatus> files) {
  if (!std::ranges::is_sorted(files, {}, &FileStatus::path))
    std::ranges::sort(files, {}, &FileStatus::path);
}

}  // namespace tusk
