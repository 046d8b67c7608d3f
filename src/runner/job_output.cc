#include "runner/job_output.h"

#include <filesystem>
#include <ranges>
#include <vector>

#include "base/environment.h"
#include "conf/job_keys.h"
#include "fs/path.h"
#include "tusk/configuration.h"

namespace tusk {
namespace {

std::vector<std::weak_ptr<JobOutput>>& temporaries() {
  static std::vector<std::weak_ptr<JobOutput>> all;
  return all;
}

}  // namespace

std::shared_ptr<JobOutput> JobOutput::at(const Configuration& conf, const std::string& path,
                                         bool overwrite) {
  return std::make_shared<JobOutput>(conf, path, overwrite, false);
}

std::shared_ptr<JobOutput> JobOutput::temporary(const Configuration& conf) {
  RemovalOnSignal::install();
  const std::string never_made = directory_setting(conf, kTempDirectoryKey, ".") + "/.tusk-dataset";
  auto output = std::make_shared<JobOutput>(conf, never_made, false, true);
  std::erase_if(temporaries(), [](const auto& held) { return held.expired(); });
  temporaries().push_back(output);
  return output;
}

std::string directory_setting(const Configuration& conf, std::string_view key,
                              std::string_view fallback) {
  std::string directory = conf.get(key, fallback);
  if (!directory.empty()) return directory;
  throw Error(std::string(key) + " is empty; name a directory, or leave it unset");
}

std::string temporary_directory() {
  const std::string chosen = environment_variable("TMPDIR");
  return std::filesystem::absolute(chosen.empty() ? "/var/tmp" : chosen);
}

std::shared_ptr<JobOutput> JobOutput::private_temporary(Configuration conf) {
  conf.set(kTempDirectoryKey, as_uri(temporary_directory()));
  auto output = temporary(conf);
  output->is_private_ = true;
  return output;
}

void JobOutput::remove_temporaries() {
  // The oldest goes last, since it removes the parent directories that were made for it.
  for (const auto& held : temporaries() | std::views::reverse) {
    if (const auto output = held.lock()) output->staged_.reset();
  }
}

JobOutput::JobOutput(const Configuration& conf, const std::string& path, bool overwrite,
                     bool temporary)
    : file_systems_(conf),
      path_(file_systems_.qualify(path)),
      temporary_(temporary),
      staged_(std::make_unique<StagedOutput>(file_systems_, conf, path, overwrite)) {}

void JobOutput::stage(const InputPlan& input) {
  staged_->stage(input);
  directory_ = staged_->directory();
  if (!temporary_) return;
  if (!parse_uri(directory_)) removal_.emplace(directory_, staged_->made_parents());
  if (is_private_) std::filesystem::permissions(directory_, std::filesystem::perms::owner_all);
  // The staging's own name is hidden, so a job could not take it as input.
  directory_ = join_path(directory_, "records");
  uri_ = as_uri(directory_);
  file_systems_.of(directory_).make_directory(directory_);
}

void JobOutput::commit() {
  if (!temporary_) staged_->commit();
}

DatasetGuard::~DatasetGuard() {
  try {
    check();
  } catch (const Interrupted&) {
    JobOutput::remove_temporaries();
  }
}

}  // namespace tusk
