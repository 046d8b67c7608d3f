#include "runner/staged_output.h"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <random>
#include <ranges>
#include <unordered_set>

#include "fs/path.h"
#include "runner/make_parents.h"
#include "tusk/configuration.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr std::string_view kSuccess = "_SUCCESS";
constexpr size_t kMaxNameBytes = 255;

/// What the names of all stagings of `output` start with; a run's id follows. It holds a checksum
/// of the output's name, since that may be too long to add to.
std::string staging_prefix(const std::string& output) {
  const std::string_view name = base_name(output);
  boost::crc_32_type checksum;
  checksum.process_bytes(name.data(), name.size());
  return fmt::format(".tusk-staging-{:08x}-", checksum.checksum());
}

std::string new_staging_path(const std::string& output) {
  return join_path(parent_path(output),
                   fmt::format("{}{:08x}", staging_prefix(output), std::random_device()()));
}

/// For tidying up, whose failure must neither fail the job nor hide why it failed. The next run
/// tries again.
template <class Action>
void ignoring_errors(const Action& action) {
  try {
    action();
  } catch (const Error&) {
    return;
  }
}

}  // namespace

StagedOutput::StagedOutput(FileSystems& file_systems, const Configuration& configuration,
                           const std::string& output, bool overwrite)
    : name_(file_systems.qualify(output)),
      file_system_(file_systems.of(name_)),
      mark_success_(
          configuration.get<bool>("mapreduce.fileoutputcommitter.marksuccessfuljobs", true)) {
  if (base_name(name_).size() > kMaxNameBytes) {
    throw Error(fmt::format("Output directory {} has a name of more than {} bytes; shorten it",
                            name_, kMaxNameBytes));
  }
  const std::optional<FileStatus> existing = file_system_.status(name_);
  if (existing && !overwrite) {
    throw OutputExists(fmt::format(
        "Output directory {} already exists; choose another, or replace it with --overwrite",
        name_));
  }
  output_ = file_system_.resolve(name_);
  if (!existing) return;
  check_replaceable(*existing);
  if (is_within(working_directory(), output_)) {
    refuse_overwrite("it holds the working directory");
  }
  replaced_id_ = existing->id;
}

StagedOutput::~StagedOutput() {
  ignoring_errors([&] {
    if (!staging_.empty()) file_system_.remove(staging_);
    lock_.reset();  // In HDFS it is a file in the parent.
    for (const std::string& parent : std::views::reverse(made_parents_)) {
      file_system_.remove_if_empty(parent);
    }
  });
}

void StagedOutput::stage(const InputPlan& input) {
  if (replaced_id_) check_holds_no_input(input);
  make_parents(file_system_, output_, made_parents_);
  saw_live_runs_ = clear_dead_runs();

  // Until it is locked, the directory looks dead, and another run may remove it.
  do {
    lock_.reset();
    std::string staging = new_staging_path(output_);
    if (!file_system_.make_directory(staging)) continue;
    staging_ = std::move(staging);
    lock_ = file_system_.try_lock(staging_);
  } while (!lock_ || !file_system_.status(staging_));
}

void StagedOutput::commit() {
  if (mark_success_) file_system_.create(join_path(staging_, kSuccess))->close();
  file_system_.sync_tree(staging_);
  for (const std::string& parent : made_parents_) file_system_.sync_names(parent_path(parent));
  if (replaced_id_) {
    publish_over_old();
  } else {
    publish_new();
  }
  staging_.clear();
  lock_.reset();
  made_parents_.clear();
  // The workers of a run that had just been killed may have held its lock a little longer.
  if (saw_live_runs_) clear_dead_runs();
}

void StagedOutput::publish_new() {
  if (!file_system_.rename(staging_, output_)) {
    throw Error(fmt::format(
        "Output directory {} already exists: something else made it while this job ran", name_));
  }
  try {
    file_system_.sync_names(parent_path(output_));
  } catch (const Error&) {
    ignoring_errors([&] { file_system_.rename(output_, staging_); });
    throw;
  }
}

void StagedOutput::publish_over_old() {
  // Of several runs that set out to replace one directory, this lock lets only one through.
  const std::unique_ptr<DirectoryLock> old_lock = file_system_.try_lock(output_);
  const std::optional<FileStatus> old = file_system_.status(output_);
  if (!old) return publish_new();
  if (!old_lock || old->id != replaced_id_) {
    refuse_overwrite("something else replaced or locked it while this job ran");
  }
  check_replaceable(*old);
  file_system_.exchange(staging_, output_);
  try {
    file_system_.sync_names(parent_path(output_));
  } catch (const Error&) {
    ignoring_errors([&] { file_system_.exchange(staging_, output_); });
    throw;
  }
  ignoring_errors([&] { file_system_.remove(staging_); });
}

void StagedOutput::check_replaceable(const FileStatus& existing) const {
  if (existing.type != FileType::kDirectory) refuse_overwrite("it is not a directory");
  if (!file_system_.status(join_path(output_, kSuccess)) &&
      !file_system_.list(output_, "").empty()) {
    refuse_overwrite("it is not empty and has no _SUCCESS file, so it may not be a job's output");
  }
}

void StagedOutput::check_holds_no_input(const InputPlan& input) const {
  // An input's directories count too: it may be a link in the output that leads out of it.
  std::unordered_set<std::string> checked;
  const auto check = [&](const std::string& path, std::string part) {
    if (root_path(path) != root_path(output_)) return;
    for (; checked.insert(part).second; part = parent_path(part)) {
      if (is_within(file_system_.resolve(part), output_))
        refuse_overwrite("it holds the input " + path);
    }
  };
  for (const std::string& directory : input.directories) check(directory, directory);
  for (const std::string& link : input.links) check(link, link);
  // Any other file lies where its directory does, which spares a look at each of many files.
  for (const Split& split : input.splits) check(split.path, parent_path(split.path));
}

/// Returns whether some staging was still locked.
bool StagedOutput::clear_dead_runs() {
  bool live = false;
  ignoring_errors([&] {
    for (const FileStatus& staging :
         file_system_.list(parent_path(output_), staging_prefix(output_))) {
      ignoring_errors([&] {
        const std::unique_ptr<DirectoryLock> lock = file_system_.try_lock(staging.path);
        live = live || !lock;
        // Locks do not reach across the clients of a network file system, so the run may be alive.
        // Without its directory it fails; with half of its files it might commit.
        const std::string doomed = new_staging_path(output_);
        if (lock && file_system_.rename(staging.path, doomed)) file_system_.remove(doomed);
      });
    }
  });
  return live;
}

void StagedOutput::refuse_overwrite(const std::string& reason) const {
  throw Error(
      fmt::format("Will not overwrite {}: {}. Choose another output directory", name_, reason));
}

}  // namespace tusk
