#include "base/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string_view>

#include "base/errors.h"

namespace tusk {

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("Cannot make a pipe");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& each : strings) pointers.push_back(const_cast<char*>(each.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::string own_path() {
  constexpr std::string_view kReplaced = " (deleted)";
  std::string path = std::filesystem::read_symlink("/proc/self/exe");
  if (path.ends_with(kReplaced)) path.resize(path.size() - kReplaced.size());
  return path;
}

bool is_program(const std::string& path) {
  std::error_code unreachable;
  return ::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, unreachable);
}

std::optional<std::string> find_on_path(std::string_view name) {
  const char* const search_path = std::getenv("PATH");
  std::istringstream directories(search_path != nullptr ? search_path : "/usr/bin:/bin");
  for (std::string directory; std::getline(directories, directory, ':');) {
    std::string path = std::filesystem::path(directory) / name;
    if (is_program(path)) return path;
  }
  return std::nullopt;
}

bool run_program(const std::vector<std::string>& command) {
  pid_t pid = 0;
  const int error = ::posix_spawnp(&pid, command.front().c_str(), nullptr, nullptr,
                                   c_strings(command).data(), environ);
  if (error != 0) {
    errno = error;
    throw_errno("Cannot run " + command.front());
  }
  int status = 0;
  return TEMP_FAILURE_RETRY(::waitpid(pid, &status, 0)) == pid && status == 0;
}

void become_program(const std::string& program, const std::vector<std::string>& command) {
  ::execv(program.c_str(), c_strings(command).data());
  throw_errno("Cannot run " + program);
}

}  // namespace tusk
