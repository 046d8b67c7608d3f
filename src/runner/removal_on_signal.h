#pragma once

#include <sys/types.h>

#include <atomic>
#include <string>
#include <vector>

namespace tusk {

/// While one exists, a signal that ends the process first removes a local directory. This is for
/// the time in which the driver's own code runs, which cannot be unwound as a job is.
class RemovalOnSignal {
 public:
  /// Takes over those of Ctrl-C, SIGTERM and SIGHUP that the program leaves to their default. They
  /// still end it. An InterruptGuard that exists already would undo this.
  static void install();

  /// `parents`, outermost first, are removed too if that leaves them empty.
  RemovalOnSignal(std::string directory, std::vector<std::string> parents);
  RemovalOnSignal(const RemovalOnSignal&) = delete;
  RemovalOnSignal& operator=(const RemovalOnSignal&) = delete;
  ~RemovalOnSignal();

 private:
  static void handle(int signal);
  void remove() const;

  const std::string directory_;
  const std::vector<std::string> parents_;
  const pid_t owner_;  ///< A forked process inherits the handler, but not the duty.
  std::atomic<RemovalOnSignal*> older_;
};

}  // namespace tusk
