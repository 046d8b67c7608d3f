#include "cli/history_commands.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "base/descriptor.h"
#include "base/environment.h"
#include "base/errors.h"
#include "base/write_all.h"
#include "conf/command_line.h"
#include "conf/job_keys.h"
#include "hadoop/installation.h"
#include "report/history_reader.h"
#include "report/printable.h"
#include "tusk/error.h"
#include "ui/job_json.h"
#include "ui/job_text.h"
#include "ui/page.h"

namespace tusk::cli {
namespace {

bool is_local_id(std::string_view word) { return word.starts_with("job_local"); }

StoredJob find_job(const std::string& id) {
  std::optional<StoredJob> job = read_from_history(id);
  if (job) return *std::move(job);
  throw Error(
      fmt::format("Could not find job {} in the history. Try `tusk job -list all`.", quote(id)));
}

bool has_cluster(const CommandLine& line) {
  Configuration conf = line.base;
  conf.merge(line.overrides);
  if (conf.get(kFrameworkKey, "") == "yarn" ||
      conf.get("yarn.resourcemanager.address", "local") != "local" ||
      conf.find("yarn.resourcemanager.hostname")) {
    return true;
  }
  for (const char* const name : {"HADOOP_HOME", "HADOOP_CONF_DIR"}) {
    if (!environment_variable(name).empty()) return false;
  }
  try {  // A `hadoop` on the PATH has site files that only it knows of.
    return !hadoop::find_classpath().empty();
  } catch (const Error&) {
    return false;
  }
}

JobList read_list(bool all) {
  JobList list = list_history();
  for (const std::string& message : list.skipped) fmt::print(stderr, "tusk: {}\n", message);
  std::erase_if(list.jobs, [&](const StoredJob& job) {
    return !all && job.state != JobRecord::State::kRunning;
  });
  return list;
}

/// Hadoop's list follows this one, so whatever goes wrong here must not stop it.
void list_local_jobs(bool all) {
  try {
    JobList list = read_list(all);
    std::erase_if(list.jobs, [](const StoredJob& job) { return job.on_yarn; });
    if (list.jobs.empty()) return;
    fmt::print("Local jobs:{}\n{}\n", list.jobs.size(), ui::format_list(list.jobs));
    std::fflush(stdout);
  } catch (const Error& error) {
    fmt::print(stderr, "tusk: {}\n", error.what());
  }
}

bool list_jobs(const CommandLine& line, bool json) {
  const bool all = line.arguments.size() == 2 && line.arguments[1] == "all";
  if (line.arguments.size() > 1 && !all) throw UsageError("-list takes only the word `all`");
  if (json) {
    fmt::print("{}\n", ui::to_json(read_list(all)));
  } else if (has_cluster(line)) {
    list_local_jobs(all);
    return false;
  } else {
    const JobList list = read_list(all);
    fmt::print("Total jobs:{}\n{}", list.jobs.size(), ui::format_list(list.jobs));
  }
  return true;
}

void write_report(const std::string& id, const std::string& path) {
  const std::string page = ui::report_page(find_job(id));
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!file || !write_all(file.get(), page)) throw_errno("Cannot write " + quote(path));
  fmt::print(stderr, "Wrote {}\n", printable(path));
}

/// Spares the user a JVM that could only say the same.
void refuse_bad_application(const std::vector<std::string>& words) {
  if (!words.empty() && !words[0].starts_with('-')) {
    throw UsageError(quote(words[0]) +
                     " is not a local job's ID; `tusk job -list all` shows them. For a job on "
                     "YARN, give -applicationId ID");
  }
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "-applicationId" && !words[i].starts_with("application_")) {
      throw UsageError(quote(words[i]) +
                       " is not an application's ID; that of job_1_0002 is application_1_0002");
    }
  }
}

}  // namespace

bool answer_job_from_history(const std::vector<std::string>& arguments) {
  CommandLine line = parse_command_line(arguments);
  std::vector<std::string>& words = line.arguments;
  const bool json = std::erase(words, "--json") > 0;
  const std::string option = words.empty() ? "" : words[0];
  if (json && option != "-list" && option != "-status") {
    throw UsageError("--json goes with -list or -status");
  }
  if (option == "-list") return list_jobs(line, json);
  if (option == "-report") {
    if (words.size() != 2 && words.size() != 3) throw UsageError("-report takes JOB_ID [FILE]");
    write_report(words[1], words.size() == 3 ? words[2] : words[1] + ".html");
    return true;
  }
  if ((option == "-status" || option == "-kill") && words.size() > 1 &&
      !words[1].starts_with("job_")) {
    throw UsageError(quote(words[1]) + " is not a job's ID; `tusk job -list all` shows them");
  }
  const bool local = words.size() > 1 && is_local_id(words[1]);
  if (option == "-status") {
    if (words.size() != 2) throw UsageError("-status takes one JOB_ID");
    if (!local && !json) return false;
    const StoredJob job = find_job(words[1]);
    fmt::print("{}", json ? ui::to_json(job) + "\n" : ui::format_status(job));
    return true;
  }
  if (!local) return false;
  throw UsageError(option == "-kill"
                       ? "a local job is stopped by Ctrl-C, or by `kill` of its process"
                       : "a local job takes -status or -report, not " + quote(option));
}

bool answer_logs_from_history(const std::vector<std::string>& arguments) {
  std::vector<std::string> words = parse_command_line(arguments).arguments;
  if (std::ranges::none_of(words, is_local_id)) {
    refuse_bad_application(words);
    return false;
  }
  std::erase(words, "-applicationId");
  if (words.size() != 1) throw UsageError("a local job has one log, so give only its JOB_ID");
  fmt::print("{}", ui::format_log(find_job(words[0])));
  return true;
}

}  // namespace tusk::cli
