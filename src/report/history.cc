#include "report/history.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <memory>

#include "base/descriptor.h"
#include "base/environment.h"
#include "base/write_all.h"
#include "report/history_format.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr size_t kMaxJobs = 500;
constexpr off_t kMaxBytes = off_t{64} << 20;

// Each save adds a byte to the tally file, and another for each kBytesPerMark that it wrote. The
// directory is scanned only when the tally is full, which bounds how far it can pass the limits.
constexpr const char* kTallyName = "tally";
constexpr size_t kBytesPerMark = size_t{128} << 10;
constexpr off_t kFullTally = 100;

constexpr std::string_view kDraftSuffix = ".new";
constexpr time_t kDraftLifeSeconds = 3600;

struct flock whole_file_lock() {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  return lock;
}

/// Creates the history's directory if need be. Gives nothing if it is another user's.
Descriptor open_directory() {
  const std::string path = history_directory();
  const auto open = [&] { return Descriptor(::open(path.c_str(), O_DIRECTORY | O_CLOEXEC)); };
  Descriptor directory = open();
  if (!directory) {
    for (size_t end = 0; end != path.npos;) {
      end = path.find('/', end + 1);
      ::mkdir(path.substr(0, end).c_str(), 0700);
    }
    directory = open();
  }
  struct stat status{};
  if (::fstat(directory.get(), &status) != 0 || status.st_uid != ::geteuid()) return {};
  if ((status.st_mode & 077) != 0 && ::fchmod(directory.get(), 0700) != 0) return {};
  return directory;
}

/// Removes the oldest records beyond the limits, and the drafts that killed jobs left.
void prune(int directory) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(
      ::fdopendir(::openat(directory, ".", O_DIRECTORY | O_CLOEXEC)), ::closedir);
  if (!listing) return;
  std::multimap<std::pair<time_t, int64_t>, std::pair<std::string, off_t>> by_age;
  off_t bytes = 0;
  while (const dirent* const entry = ::readdir(listing.get())) {
    const std::string_view name = entry->d_name;
    struct stat status{};
    if (!name.starts_with("job_") || ::fstatat(directory, entry->d_name, &status, 0) != 0) continue;
    if (name.ends_with(kRecordSuffix)) {
      by_age.emplace(std::pair(status.st_mtim.tv_sec, status.st_mtim.tv_nsec),
                     std::pair(name, status.st_size));
      bytes += status.st_size;
    } else if (name.ends_with(kDraftSuffix) &&
               status.st_mtime + kDraftLifeSeconds < std::time(nullptr)) {
      ::unlinkat(directory, entry->d_name, 0);
    }
  }
  while (by_age.size() > kMaxJobs || bytes > kMaxBytes) {
    const auto& [name, size] = by_age.begin()->second;
    ::unlinkat(directory, name.c_str(), 0);
    bytes -= size;
    by_age.erase(by_age.begin());
  }
}

void count_save(int directory, size_t bytes) {
  const Descriptor tally(
      ::openat(directory, kTallyName, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  const bool counted = write_all(tally.get(), std::string(1 + bytes / kBytesPerMark, '.'));
  if (counted && ::lseek(tally.get(), 0, SEEK_CUR) < kFullTally) return;
  ::unlinkat(directory, kTallyName, 0);
  prune(directory);
}

/// Exchanging is tried first because ext4 starts writing a file to disk when it replaces another.
bool publish(int directory, const char* draft, const char* name) {
  if (::renameat2(directory, draft, directory, name, RENAME_EXCHANGE) != 0) {
    return ::renameat(directory, draft, directory, name) == 0;
  }
  ::unlinkat(directory, draft, 0);
  return true;
}

void save(const JobRecord& job) {
  // The kernel drops a lock however its process ends, so a lock tells that the job still runs.
  static std::map<std::string, Descriptor> locked_records;

  if (!is_job_id(job.id)) return;
  const Descriptor directory = open_directory();
  if (!directory) return;
  const std::string record = format_record(job);
  // A write past this limit would kill the process.
  rlimit file_size{};
  if (::getrlimit(RLIMIT_FSIZE, &file_size) != 0 || record.size() > file_size.rlim_cur) return;

  const std::string name = fmt::format("{}{}", job.id, kRecordSuffix);
  const std::string draft = fmt::format("{}{}", job.id, kDraftSuffix);
  Descriptor file(
      ::openat(directory.get(), draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  const bool running = job.state == JobRecord::State::kRunning;
  if (running) {
    struct flock lock = whole_file_lock();
    ::fcntl(file.get(), F_OFD_SETLK, &lock);
  }
  if (!write_all(file.get(), record) || !publish(directory.get(), draft.c_str(), name.c_str())) {
    ::unlinkat(directory.get(), draft.c_str(), 0);
  } else if (running) {
    locked_records[job.id] = std::move(file);
  }
  if (!running) locked_records.erase(job.id);
  count_save(directory.get(), record.size());
}

}  // namespace

std::string history_directory() {
  if (const auto state = xdg_directory("XDG_STATE_HOME", ".local/state"))
    return *state + "/history";
  throw Error("There is no job history: set HOME or XDG_STATE_HOME to an absolute path");
}

bool is_job_id(std::string_view id) {
  constexpr std::string_view kAllowed = "_0123456789abcdefghijklmnopqrstuvwxyz";
  return id.starts_with("job_") && id.size() <= 100 && id.find_first_not_of(kAllowed) == id.npos;
}

bool has_live_writer(int descriptor) {
  struct flock lock = whole_file_lock();
  return ::fcntl(descriptor, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

void save_to_history(const JobRecord& job) noexcept {
  try {
    save(job);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the job matters more.
  }
}

}  // namespace tusk
