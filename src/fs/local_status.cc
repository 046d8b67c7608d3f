#include "fs/local_status.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <future>
#include <memory>
#include <span>
#include <utility>

#include "base/errors.h"
#include "base/machine.h"
#include "fs/path.h"

namespace tusk {
namespace {

/// Hadoop's block size for local files.
constexpr uint64_t kBlockSize = 32 * 1024 * 1024;

/// About two milliseconds of work, which repays a thread's start many times.
constexpr size_t kLeastEntriesPerThread = 2048;

FileType type_of(mode_t mode) {
  if (S_ISREG(mode)) return FileType::kFile;
  if (S_ISDIR(mode)) return FileType::kDirectory;
  return S_ISLNK(mode) ? FileType::kBrokenLink : FileType::kOther;
}

/// Fills in `file`, which is called `name` in the open `directory`. False if it does not exist.
bool examine(int directory, const char* name, FileStatus& file) {
  struct stat info = {};
  const auto look = [&](int flags) {
    if (::fstatat(directory, name, &info, flags) == 0) return true;
    if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ENAMETOOLONG)
      return false;
    throw_errno("Cannot access " + file.path);
  };
  if (!look(AT_SYMLINK_NOFOLLOW)) return false;
  file.is_link = S_ISLNK(info.st_mode);
  if (file.is_link) look(0);  // If it leads nowhere, `info` stays that of the link.
  file.type = type_of(info.st_mode);
  file.size = static_cast<uint64_t>(info.st_size);
  file.block_size = kBlockSize;
  file.id = info.st_ino;
  return true;
}

/// Clears the paths of those that have been removed since they were listed.
void examine_entries(int directory, std::span<FileStatus> entries) {
  for (FileStatus& entry : entries) {
    const char* const name = entry.path.c_str() + entry.path.rfind('/') + 1;
    if (!examine(directory, name, entry)) entry.path.clear();
  }
}

/// In byte order.
std::vector<std::string> read_names(DIR* listing, const std::string& directory,
                                    std::string_view prefix) {
  std::vector<std::string> names;
  for (errno = 0; const dirent* const entry = ::readdir(listing); errno = 0) {
    const std::string_view name = entry->d_name;
    if (name.starts_with(prefix) && name != "." && name != "..") names.emplace_back(name);
  }
  if (errno != 0) throw_errno("Cannot list " + directory);
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::optional<FileStatus> local_status(const std::string& path) {
  FileStatus file{.path = path};
  if (!examine(AT_FDCWD, path.c_str(), file)) return std::nullopt;
  return file;
}

std::vector<FileStatus> list_local_directory(const std::string& directory,
                                             std::string_view prefix) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir(directory.c_str()), ::closedir);
  if (!listing) throw_errno("Cannot list " + directory);
  const std::vector<std::string> names = read_names(listing.get(), directory, prefix);
  std::vector<FileStatus> entries;
  entries.reserve(names.size());
  for (const std::string& name : names) entries.push_back({.path = join_path(directory, name)});

  size_t threads = entries.size() / kLeastEntriesPerThread;
  if (threads > 1) threads = std::min<size_t>(threads, available_cores());
  const int descriptor = ::dirfd(listing.get());
  std::span<FileStatus> rest = entries;
  std::vector<std::future<void>> shares;
  for (; threads > 1; --threads) {
    const size_t count = rest.size() / threads;
    shares.push_back(std::async(examine_entries, descriptor, rest.first(count)));
    rest = rest.subspan(count);
  }
  examine_entries(descriptor, rest);
  for (std::future<void>& share : shares) share.get();
  std::erase_if(entries, [](const FileStatus& entry) { return entry.path.empty(); });
  return entries;
}

}  // namespace tusk
