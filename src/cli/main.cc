#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>

#include "base/errors.h"
#include "base/suggest.h"
#include "cli/cluster_commands.h"
#include "cli/command.h"
#include "cli/example_command.h"
#include "cli/fs_command.h"
#include "cli/hadoop_command.h"
#include "cli/installation.h"
#include "cli/new_command.h"
#include "cli/run_command.h"
#include "cli/settings_command.h"
#include "cli/ui_command.h"
#include "runner/task_entry.h"
#include "streaming/command.h"
#include "tusk/error.h"

namespace tusk::cli {
namespace {

constexpr auto kSubcommands = std::to_array<Subcommand>({
    {"run", "Compile a job from one source file, and run it", run_source, run_usage},
    {"new", "Start a CMake project with a job and a test", new_project, new_usage},
    {"example", "List the bundled examples, or run one", run_example, example_usage},
    {"streaming", "Run a job of scripts, as `mapred streaming`", streaming::run_command},
    {"fs", "Work with files, local or on a cluster, as `hadoop fs`", run_fs, fs_usage},
    {"job", "List, inspect or kill jobs, as `mapred job`", manage_jobs, job_usage},
    {"logs", "Show what a job's tasks printed, as `yarn logs`", show_logs, logs_usage},
    {"ui", "Serve a page of running and finished jobs", run_ui, ui_usage},
    {"settings", "List the tusk.* settings", list_settings, settings_usage},
});

std::string usage() {
  std::string text = "Usage: tusk COMMAND [ARGUMENTS]\n\nHadoop MapReduce for C++. Commands:\n";
  for (const Subcommand& command : kSubcommands) {
    text += fmt::format("  {:<11}{}\n", command.name, command.summary);
  }
  return text + R"(
`tusk COMMAND --help` describes one, and `tusk --version` prints the version.
HADOOP_HOME and HADOOP_CONF_DIR say where the cluster is. Without them, jobs run on this machine.
)";
}

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

const Subcommand& find_command(std::string_view name) {
  const auto* command = std::ranges::find(kSubcommands, name, &Subcommand::name);
  if (command != kSubcommands.end()) return *command;
  std::vector<std::string_view> names = {"help", "--help", "--version"};
  for (const Subcommand& each : kSubcommands) names.push_back(each.name);
  const auto whole = std::ranges::find_if(
      names, [&](std::string_view each) { return name.size() > 2 && each.starts_with(name); });
  throw UsageError(fmt::format("Unknown {} {}{}", name.starts_with('-') ? "option" : "command",
                               quote(name),
                               did_you_mean(whole != names.end() ? *whole : name, names)));
}

int run_command(const Subcommand& command, const Words& arguments) {
  if (command.usage != nullptr && !arguments.empty() && asks_for_help(arguments.front())) {
    fmt::print("{}", command.usage());
    return 0;
  }
  try {
    return command.run(arguments);
  } catch (const UsageError& error) {
    fmt::print(stderr, "tusk {0}: {1}\nRun `tusk {0} --help` for the usage.\n", command.name,
               error.what());
    return 2;
  }
}

int dispatch(const Words& words) {
  if (words.empty()) throw UsageError("No command given");
  const std::string& first = words.front();
  if (first == "--version" || first == "version") {
    fmt::print("tusk {}\n", version());
    return 0;
  }
  if (first == "help" || first == "-help" || asks_for_help(first)) {
    if (words.size() > 1) return run_command(find_command(words[1]), {"--help"});
    fmt::print("{}", usage());
    return 0;
  }
  return run_command(find_command(first), {words.begin() + 1, words.end()});
}

}  // namespace
}  // namespace tusk::cli

int main(int argc, char** argv) {
  try {
    const tusk::cli::Words words(argv + 1, argv + argc);
    tusk::run_task_if_asked(words);
    const bool is_hadoop = std::filesystem::path(argv[0]).filename() == "hadoop";
    const int status = is_hadoop ? tusk::cli::run_as_hadoop(words) : tusk::cli::dispatch(words);
    if (std::fflush(stdout) != 0) tusk::throw_errno("Cannot write to standard output");
    return status;
  } catch (const tusk::UsageError& error) {
    fmt::print(stderr, "tusk: {}\n\n{}", error.what(), tusk::cli::usage());
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "tusk: {}\n", error.what());
    return 1;
  }
}
