#include "hadoop/subprocess.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "base/process.h"

namespace tusk::hadoop {
namespace {

// In a locale that is not UTF-8, Java mangles arguments and file names that are not ASCII.
std::vector<std::string> environment() {
  std::vector<std::string> variables = {"LC_ALL=C.UTF-8"};
  for (char** each = environ; *each != nullptr; ++each) {
    if (!std::string_view(*each).starts_with("LC_ALL=")) variables.emplace_back(*each);
  }
  return variables;
}

}  // namespace

Subprocess::Subprocess(const std::vector<std::string>& command) {
  auto [its_input, input] = Pipe();
  auto [output, its_output] = Pipe();
  input_ = std::move(input);
  output_ = std::move(output);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, its_output.get(), STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawn(&pid_, command.front().c_str(), &actions, &attributes,
                                c_strings(command).data(), c_strings(environment()).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    errno = error;
    throw_errno("Cannot run " + command.front());
  }
}

std::optional<std::string> Subprocess::read_line() {
  std::string line;
  char next = 0;
  while (TEMP_FAILURE_RETRY(::read(output_.get(), &next, 1)) == 1) {
    if (next == '\n') return line;
    line += next;
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

bool Subprocess::succeeded() {
  int status = 0;
  return TEMP_FAILURE_RETRY(::waitpid(pid_, &status, 0)) == pid_ && status == 0;
}

void become(const std::vector<std::string>& command) {
  ::execve(command.front().c_str(), c_strings(command).data(), c_strings(environment()).data());
  throw_errno("Cannot run " + command.front());
}

}  // namespace tusk::hadoop
