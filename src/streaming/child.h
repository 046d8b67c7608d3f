#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "base/descriptor.h"

namespace tusk::streaming {

/// A program with pipes for its standard streams. It and all that it starts are killed when this
/// object is destroyed, or when this process ends in any way, even by SIGKILL.
class Child {
 public:
  /// `words[0]` is a path. Throws Error if the program cannot be started.
  Child(std::vector<std::string> words, const std::vector<std::string>& environment);

  /// The status from waitpid, once the program has ended.
  std::optional<int> poll_status() { return process_.reap(false); }
  void wait() { process_.reap(true); }

  /// This process's ends of the pipes. None of them blocks.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  /// Kills the process and its group, and reaps it.
  class Process {
   public:
    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    std::optional<int> reap(bool waits);

    pid_t id = 0;

   private:
    std::optional<int> status_;
  };

  Descriptor lifeline_;
  Process guard_;
  Process process_;
};

}  // namespace tusk::streaming
