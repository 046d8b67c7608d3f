// A parent-death signal reaches only a direct child, and not the pipeline that it runs. So the
// program joins the process group of a guard, which waits for a pipe from this process to close
// and then kills the group. Nothing here forks: that would make a worker's buffers copy-on-write.
#include "streaming/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "base/process.h"
#include "streaming/command_words.h"
#include "tusk/error.h"

namespace tusk::streaming {
namespace {

constexpr const char* kShell = "/bin/sh";
constexpr const char* kGuard = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

/// Fewer switches between processes than with the usual 64 KiB, and still within the cache.
constexpr int kPipeBytes = 256 * 1024;

/// Starts a program in the process group `group`, or in a new one if that is 0. Returns an errno.
int spawn(pid_t& id, const std::vector<std::string>& words,
          const std::vector<std::string>& environment, std::array<int, 3> streams, pid_t group) {
  const std::vector<char*> arguments = c_strings(words);
  const std::vector<char*> variables = c_strings(environment);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) ::posix_spawn_file_actions_adddup2(&actions, streams.at(i), i);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t restored;
  ::sigemptyset(&restored);
  ::sigaddset(&restored, SIGPIPE);
  ::posix_spawnattr_setsigdefault(&attributes, &restored);
  ::posix_spawnattr_setpgroup(&attributes, group);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  const int error =
      ::posix_spawn(&id, arguments[0], &actions, &attributes, arguments.data(), variables.data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return error;
}

Descriptor own_end(Descriptor end) {
  ::fcntl(end.get(), F_SETFL, O_NONBLOCK);
  ::fcntl(end.get(), F_SETPIPE_SZ, kPipeBytes);  // Over the user's quota, it only stays small.
  return end;
}

}  // namespace

Child::Child(std::vector<std::string> words, const std::vector<std::string>& environment) {
  std::signal(SIGPIPE, SIG_IGN);
  Pipe lifeline;
  if (const int error = spawn(guard_.id, {kShell, "-c", kGuard}, {},
                              {lifeline.reader.get(), STDERR_FILENO, STDERR_FILENO}, 0)) {
    throw Error(explain_exec_error(kShell, error));
  }
  lifeline_ = std::move(lifeline.writer);

  Pipe in;
  Pipe out;
  Pipe err;
  const std::array streams = {in.reader.get(), out.writer.get(), err.writer.get()};
  int error = spawn(process_.id, words, environment, streams, guard_.id);
  if (error == ENOEXEC) {  // Java, like a shell, takes a file without #! for a shell script.
    words.insert(words.begin(), kShell);
    error = spawn(process_.id, words, environment, streams, guard_.id);
  }
  if (error != 0) throw Error(explain_exec_error(words[0], error));
  input = own_end(std::move(in.writer));
  output = own_end(std::move(out.reader));
  errors = own_end(std::move(err.reader));
}

Child::Process::~Process() {
  if (id == 0 || status_) return;
  ::kill(-id, SIGKILL);
  ::kill(id, SIGKILL);
  reap(true);
}

std::optional<int> Child::Process::reap(bool waits) {
  while (!status_) {
    int status = 0;
    const pid_t ended = ::waitpid(id, &status, waits ? 0 : WNOHANG);
    if (ended == id) status_ = status;
    if (ended == 0 || (ended < 0 && errno != EINTR)) break;
  }
  return status_;
}

}  // namespace tusk::streaming
