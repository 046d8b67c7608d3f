#include "fs/hadoop_file_system.h"

#include <fmt/format.h>

#include <utility>

#include "fs/hadoop_files.h"
#include "fs/path.h"
#include "hadoop/bridge.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using hadoop::bridge;
using hadoop::FieldReader;
using hadoop::request;

FieldReader ask(std::string_view operation, std::string_view verb, const std::string& path) {
  return bridge().call(fmt::format("Cannot {} {}", verb, path), request(operation).text(path));
}

// Its path is only the last component.
FileStatus read_status(FieldReader& answer) {
  return {.path = answer.text(),
          .type = answer.flag() ? FileType::kDirectory : FileType::kFile,
          .size = answer.number(),
          .block_size = answer.number(),
          .id = answer.number()};
}

class HadoopLock final : public DirectoryLock {
 public:
  explicit HadoopLock(std::string directory) : directory_(std::move(directory)) {}
  HadoopLock(const HadoopLock&) = delete;
  HadoopLock& operator=(const HadoopLock&) = delete;

  ~HadoopLock() override {
    try {
      ask("unlock", "unlock", directory_);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the lock expires by itself.
    }
  }

 private:
  std::string directory_;
};

}  // namespace

HadoopFileSystem::HadoopFileSystem(const Configuration& configuration) {
  hadoop::use_bridge(configuration);
}

std::string HadoopFileSystem::working_directory(const std::string& root) {
  return root + ask("home", "find your home on", root).text().substr(1);
}

std::vector<BlockLocation> HadoopFileSystem::locate(const std::string& path) {
  FieldReader answer = ask("locate", "locate the blocks of", path);
  std::vector<BlockLocation> blocks(answer.number());
  for (BlockLocation& block : blocks) block = {answer.number(), answer.number(), answer.texts()};
  return blocks;
}

std::optional<FileStatus> HadoopFileSystem::status(const std::string& path) {
  FieldReader answer = ask("status", "look up", path);
  if (!answer.flag()) return std::nullopt;
  FileStatus status = read_status(answer);
  status.path = path;
  return status;
}

std::vector<FileStatus> HadoopFileSystem::list(const std::string& directory,
                                               std::string_view prefix) {
  FieldReader answer =
      bridge().call("Cannot list " + directory, request("list").text(directory).text(prefix));
  std::vector<FileStatus> entries(answer.number());
  for (FileStatus& entry : entries) {
    entry = read_status(answer);
    entry.path = join_path(directory, entry.path);
  }
  sort_by_path(entries);
  return entries;
}

// Hadoop 3 has symbolic links switched off.
std::string HadoopFileSystem::resolve(const std::string& path) { return path; }

std::unique_ptr<InputFile> HadoopFileSystem::open(const std::string& path) {
  return open_hadoop_file(path);
}

std::unique_ptr<OutputFile> HadoopFileSystem::create(const std::string& path) {
  return create_hadoop_file(path);
}

bool HadoopFileSystem::make_directory(const std::string& path) {
  return ask("mkdir", "make the directory", path).flag();
}

bool HadoopFileSystem::rename(const std::string& from, const std::string& to) {
  const std::string what = fmt::format("Cannot rename {} to {}", from, to);
  return bridge().call(what, request("rename").text(from).text(to)).flag();
}

void HadoopFileSystem::exchange(const std::string& first, const std::string& second) {
  const std::string what = fmt::format("Cannot exchange {} and {}", first, second);
  bridge().call(what, request("exchange").text(first).text(second));
}

void HadoopFileSystem::remove(const std::string& path) { ask("remove", "remove", path); }

void HadoopFileSystem::remove_if_empty(const std::string& directory) {
  ask("rmdir", "remove", directory);
}

std::unique_ptr<DirectoryLock> HadoopFileSystem::try_lock(const std::string& directory) {
  if (!ask("lock", "lock", directory).flag()) return nullptr;
  return std::make_unique<HadoopLock>(directory);
}

// Closed files are stored already. What can still be wrong is that the directory was cleared.
void HadoopFileSystem::sync_tree(const std::string& directory) {
  ask("check-lock", "finish", directory);
}

}  // namespace tusk
