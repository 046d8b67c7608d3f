#include "runner/removal_on_signal.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ranges>
#include <utility>

namespace tusk {
namespace {

/// A list that one store changes, so that the handler never sees it half changed.
std::atomic<RemovalOnSignal*> newest = nullptr;

}  // namespace

void RemovalOnSignal::install() {
  struct sigaction action{};
  action.sa_handler = handle;
  ::sigfillset(&action.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction current{};
    ::sigaction(signal, nullptr, &current);
    if (current.sa_handler == SIG_DFL) ::sigaction(signal, &action, nullptr);
  }
}

RemovalOnSignal::RemovalOnSignal(std::string directory, std::vector<std::string> parents)
    : directory_(std::move(directory)),
      parents_(std::move(parents)),
      owner_(::getpid()),
      older_(newest.load()) {
  newest = this;
}

RemovalOnSignal::~RemovalOnSignal() {
  std::atomic<RemovalOnSignal*>* link = &newest;
  while (*link != this) link = &link->load()->older_;
  *link = older_.load();
}

void RemovalOnSignal::handle(int signal) {
  for (const RemovalOnSignal* each = newest; each != nullptr; each = each->older_) {
    if (each->owner_ == ::getpid()) each->remove();
  }
  std::signal(signal, SIG_DFL);
  sigset_t only;
  ::sigemptyset(&only);
  ::sigaddset(&only, signal);
  ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  ::_exit(128 + signal);  // A container's first process outlives its own signal.
}

// The library's ways to remove a tree all allocate, which a signal handler must not.
void RemovalOnSignal::remove() const {
  const pid_t child = ::_Fork();
  if (child == 0) {
    ::execl("/bin/rm", "rm", "-rf", "--", directory_.c_str(), nullptr);
    ::_exit(1);
  }
  if (child > 0) ::waitpid(child, nullptr, 0);
  for (const std::string& parent : std::views::reverse(parents_)) ::rmdir(parent.c_str());
}

}  // namespace tusk
