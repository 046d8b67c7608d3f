#include "fs/local_file_system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "base/descriptor.h"
#include "base/errors.h"
#include "fs/local_file.h"
#include "fs/local_rename.h"
#include "fs/local_status.h"
#include "fs/path.h"
#include "tusk/error.h"

namespace tusk {
namespace {

/// Each fsync flushes the disk. Past this many, one syncfs is the better bet, although it also
/// waits for whatever other programs have written to that file system.
constexpr size_t kMaxSeparateSyncs = 16;

void check(const std::error_code& error, std::string_view action, const std::string& path) {
  if (error) throw Error(fmt::format("Cannot {} {}: {}", action, path, error.message()));
}

/// EINVAL is from a file system that has no such sync, as some shared folders say of directories.
void sync_with(int (*call)(int), const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || (call(file.get()) != 0 && errno != EINVAL)) {
    throw_errno("Cannot save " + path + " to disk");
  }
}

bool lacks_locks(int error) { return error == ENOLCK || error == ENOSYS || error == EOPNOTSUPP; }

class LocalLock final : public DirectoryLock {
 public:
  explicit LocalLock(Descriptor locked) : descriptor_(std::move(locked)) {}

  // Closing alone would leave the lock with any forked process.
  ~LocalLock() override { ::flock(descriptor_.get(), LOCK_UN); }

 private:
  Descriptor descriptor_;
};

}  // namespace

std::optional<FileStatus> LocalFileSystem::status(const std::string& path) {
  return local_status(path);
}

std::vector<FileStatus> LocalFileSystem::list(const std::string& directory,
                                              std::string_view prefix) {
  return list_local_directory(directory, prefix);
}

std::string LocalFileSystem::resolve(const std::string& path) {
  std::error_code error;
  std::string resolved = std::filesystem::weakly_canonical(path, error);
  check(error, "access", path);
  return resolved;
}

std::unique_ptr<InputFile> LocalFileSystem::open(const std::string& path) {
  return std::make_unique<LocalInputFile>(path);
}

std::unique_ptr<OutputFile> LocalFileSystem::create(const std::string& path) {
  return std::make_unique<LocalOutputFile>(path);
}

bool LocalFileSystem::make_directory(const std::string& path) {
  if (::mkdir(path.c_str(), 0777) == 0) return true;
  if (errno != EEXIST) throw_errno("Cannot make a directory in " + parent_path(path));
  return false;
}

bool LocalFileSystem::rename(const std::string& from, const std::string& to) {
  return rename_unless_taken(from, to);
}

void LocalFileSystem::exchange(const std::string& first, const std::string& second) {
  exchange_directories(first, second);
}

void LocalFileSystem::remove(const std::string& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  check(error, "remove", path);
}

void LocalFileSystem::remove_if_empty(const std::string& directory) {
  if (::rmdir(directory.c_str()) != 0 && errno != ENOTEMPTY && errno != ENOENT) {
    throw_errno("Cannot remove " + directory);
  }
}

std::unique_ptr<DirectoryLock> LocalFileSystem::try_lock(const std::string& directory) {
  Descriptor opened(::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (opened && (::flock(opened.get(), LOCK_EX | LOCK_NB) == 0 || lacks_locks(errno))) {
    return std::make_unique<LocalLock>(std::move(opened));
  }
  if (errno != ENOENT && errno != EWOULDBLOCK) throw_errno("Cannot lock " + directory);
  return nullptr;
}

void LocalFileSystem::sync_tree(const std::string& directory) {
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator next(directory, error), end; next != end;
       next.increment(error)) {
    if (paths.size() == kMaxSeparateSyncs) return sync_with(::syncfs, directory);
    paths.push_back(next->path());
  }
  check(error, "list", directory);
  // With a journal, the first call commits the metadata of them all.
  for (const std::string& path : paths) sync_with(::fsync, path);
  sync_names(directory);
}

void LocalFileSystem::sync_names(const std::string& directory) { sync_with(::fsync, directory); }

}  // namespace tusk
