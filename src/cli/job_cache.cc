// The cache is $XDG_CACHE_HOME/tusk:
//
//   jobs/HASH/bin/NAME      an executable; HASH is that of its recipe
//   jobs/HASH/ingredients   a line for each file: s (source) or b (binary), fingerprint and path
//   locks/XX                guards the jobs whose HASH starts with XX
//
// Locks are never removed, so two processes cannot hold different files of one name.

#include "cli/job_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <fstream>

#include "base/environment.h"
#include "base/errors.h"
#include "cli/whole_file.h"
#include "tusk/error.h"

namespace tusk::cli {
namespace {

namespace fs = std::filesystem;
using std::chrono::nanoseconds;

/// A job is a few megabytes.
constexpr size_t kMaxJobs = 64;

constexpr char kSource = 's';
constexpr char kBinary = 'b';

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

nanoseconds change_time(const struct stat& status) {
  return std::chrono::seconds(status.st_ctim.tv_sec) + nanoseconds(status.st_ctim.tv_nsec);
}

/// Empty if the file is gone.
std::string fingerprint(char kind, const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return "";
  if (kind == kSource) return hash_of(read_whole_file(path));
  return fmt::format("{}-{}-{}", status.st_size, status.st_ino, change_time(status).count());
}

fs::path cache_root() {
  if (const auto cache = xdg_directory("XDG_CACHE_HOME", ".cache")) return *cache;
  throw Error("There is nowhere to keep compiled jobs; set XDG_CACHE_HOME to an absolute path");
}

/// Holds no descriptor if `mode` has LOCK_NB and the lock is taken.
Descriptor lock_job(const fs::path& job, int mode) {
  const std::string path =
      job.parent_path().parent_path() / "locks" / job.filename().string().substr(0, 2);
  Descriptor lock(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock) throw_errno("Cannot open " + path + " (see XDG_CACHE_HOME)");
  if (TEMP_FAILURE_RETRY(::flock(lock.get(), mode)) == 0) return lock;
  if (errno != EWOULDBLOCK) throw_errno("Cannot lock " + path + " (see XDG_CACHE_HOME)");
  return {};
}

/// Removes the jobs that were used longest ago. Those that are running do not notice.
void evict(const fs::path& jobs) {
  std::vector<std::pair<fs::file_time_type, fs::path>> by_use;
  std::error_code ignored;  // Another process may be evicting too.
  for (const fs::directory_entry& job : fs::directory_iterator(jobs)) {
    by_use.emplace_back(job.last_write_time(ignored), job.path());
  }
  std::ranges::sort(by_use, std::greater());
  for (size_t i = kMaxJobs; i < by_use.size(); ++i) {
    const fs::path& job = by_use[i].second;
    if (const Descriptor lock = lock_job(job, LOCK_EX | LOCK_NB)) fs::remove_all(job, ignored);
  }
}

}  // namespace

CachedJob::CachedJob(std::string_view recipe) {
  const fs::path root = cache_root();
  for (const fs::path& folder : {root / "jobs", root / "locks"}) {
    std::error_code error;
    if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all);
    if (error) {
      throw Error(
          fmt::format("Cannot make {} (see XDG_CACHE_HOME): {}", folder.string(), error.message()));
    }
  }
  directory_ = root / "jobs" / hash_of(recipe);
  lock_ = lock_job(directory_, LOCK_EX);
}

fs::path CachedJob::executable(const std::string& name, const Build& build) {
  fs::path path = directory_ / "bin" / name;
  if (fs::exists(path) && is_current()) {
    fs::last_write_time(directory_, fs::file_time_type::clock::now());
    return path;
  }
  fs::remove_all(directory_);
  // The compiler of a killed run may still be writing, so each process has a folder of its own.
  const fs::path scratch = directory_ / std::to_string(::getpid());
  fs::create_directories(scratch);
  evict(directory_.parent_path());

  const nanoseconds start = std::chrono::system_clock::now().time_since_epoch();
  const Ingredients ingredients = build(scratch / "job");
  fs::create_directory(path.parent_path());
  fs::rename(scratch / "job", path);
  fs::remove_all(scratch);
  record(ingredients, start);
  return path;
}

bool CachedJob::is_current() const {
  std::ifstream list(directory_ / "ingredients");
  char kind = 0;
  size_t count = 0;
  for (std::string recorded, path; list >> kind >> recorded && std::getline(list.ignore(), path);) {
    if (fingerprint(kind, path) != recorded) return false;
    ++count;
  }
  return count > 0;
}

// Records nothing if a file changed during the build, which may have read either version.
void CachedJob::record(const Ingredients& ingredients, nanoseconds build_start) const {
  std::string list;
  for (const char kind : {kSource, kBinary}) {
    for (const std::string& path : kind == kSource ? ingredients.sources : ingredients.binaries) {
      list += fmt::format("{} {} {}\n", kind, fingerprint(kind, path), path);
      struct stat status{};
      if (::stat(path.c_str(), &status) != 0 || change_time(status) >= build_start) return;
    }
  }
  write_whole_file(directory_ / "ingredients.new", list);
  fs::rename(directory_ / "ingredients.new", directory_ / "ingredients");
}

}  // namespace tusk::cli
