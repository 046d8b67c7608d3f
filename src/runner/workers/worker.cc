// A worker's report is a byte that says whether it succeeded, a uint64 size, and that many bytes.
#include "runner/workers/worker.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cxxabi.h>
#include <boost/core/demangle.hpp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <exception>
#include <iostream>
#include <utility>

#include "base/errors.h"
#include "base/process.h"
#include "base/write_all.h"
#include "tusk/detail/bytes.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr size_t kReportHeader = 1 + sizeof(uint64_t);

/// A longer line is passed on in pieces.
constexpr size_t kMaxLine = 1 << 20;

int report_descriptor = -1;

void flush_streams() {
  std::cout.flush();
  std::clog.flush();
  std::fflush(nullptr);
}

std::string describe_current_exception() {
  if (!std::current_exception()) return "std::terminate was called";
  const std::string type = boost::core::demangle(abi::__cxa_current_exception_type()->name());
  try {
    throw;
  } catch (const Error& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return "out of memory (std::bad_alloc); a lower tusk.memory leaves more for the job's own code";
  } catch (const std::exception& error) {
    return fmt::format("{}: {}", type, error.what());
  } catch (const std::string& text) {
    return text;
  } catch (const char* text) {
    return text;
  } catch (...) {
    return "an exception of type " + type;
  }
}

[[noreturn]] void report(bool succeeded, std::string_view text) {
  flush_streams();
  char header[kReportHeader] = {static_cast<char>(succeeded)};
  detail::store<uint64_t>(header + 1, text.size());
  if (!write_all(report_descriptor, {header, sizeof header}) ||
      !write_all(report_descriptor, text)) {
    ::_exit(1);
  }
  while (true) ::pause();
}

[[noreturn]] void run_child(pid_t parent, const std::function<std::string()>& body) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(1);
  std::signal(SIGTERM, SIG_DFL);
  // What was printed before a crash should not be lost. Only a new buffer makes the mode hold for
  // a stream that has been used.
  static char line[BUFSIZ];
  std::setvbuf(stdout, line, _IOLBF, sizeof line);
  std::set_terminate([] { report(false, describe_current_exception()); });
  try {
    report(true, body());
  } catch (...) {
    std::terminate();
  }
}

/// A program may inherit an ignored SIGCHLD, and the system would then discard how workers ended.
void keep_exit_statuses() {
  struct sigaction action{};
  if (::sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
    std::signal(SIGCHLD, SIG_DFL);
  }
}

std::string describe_end(int status) {
  if (!WIFSIGNALED(status)) {
    return fmt::format("the task's code called exit({}) before it had finished",
                       WEXITSTATUS(status));
  }
  const int signal = WTERMSIG(status);
  const char* name = ::sigabbrev_np(signal);
  return fmt::format(
      "the task was ended by signal {} (SIG{}, {}){}", signal, name != nullptr ? name : "?",
      ::strsignal(signal),
      signal == SIGKILL ? "; if the system ran out of memory, lower tusk.memory" : "");
}

}  // namespace

Worker::Worker(const std::function<std::string()>& body) {
  std::array<Descriptor, kChannels> child_ends;
  for (int channel = 0; channel < kChannels; ++channel) {
    Pipe pipe;
    ::fcntl(pipe.reader.get(), F_SETFL, O_NONBLOCK);
    pipes_[channel] = std::move(pipe.reader);
    child_ends[channel] = std::move(pipe.writer);
  }
  keep_exit_statuses();
  flush_streams();  // Or the child would print what is buffered a second time.
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) throw_errno("cannot start a worker (lower tusk.workers)");
  if (child == 0) {
    report_descriptor = child_ends[kReport].get();
    ::dup2(child_ends[kStdout].get(), STDOUT_FILENO);
    ::dup2(child_ends[kStderr].get(), STDERR_FILENO);
    run_child(parent, body);
  }
  pid_ = child;
}

Worker::~Worker() {
  kill();
  while (pid_ != 0 && ::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Worker::kill() const {
  if (pid_ != 0) ::kill(pid_, SIGKILL);
}

void Worker::add_descriptors(std::vector<pollfd>& descriptors) const {
  for (const Descriptor& pipe : pipes_) descriptors.push_back({pipe.get(), POLLIN, 0});
}

/// One read takes all that a pipe can hold, so a worker that never stops printing cannot keep the
/// parent here.
void Worker::read_available(int channel, const Printer& print) {
  if (!pipes_[channel]) return;
  char chunk[64 * 1024];
  const ssize_t count = ::read(pipes_[channel].get(), chunk, sizeof chunk);
  if (count == 0) pipes_[channel] = Descriptor();
  if (count <= 0) return;
  std::string& text = received_[channel];
  text.append(chunk, count);
  if (channel == kReport) return;
  const size_t whole = text.size() > kMaxLine ? text.size() : text.rfind('\n') + 1;
  if (whole > 0) print(channel, {text.data(), whole});
  text.erase(0, whole);
}

std::optional<Worker::Outcome> Worker::parse_report() {
  std::string& bytes = received_[kReport];
  if (bytes.size() < kReportHeader ||
      bytes.size() - kReportHeader < detail::load<uint64_t>(&bytes[1])) {
    return std::nullopt;
  }
  const bool succeeded = bytes[0] != 0;
  return Outcome{succeeded, std::move(bytes.erase(0, kReportHeader))};
}

std::optional<Worker::Outcome> Worker::poll(const Printer& print) {
  read_available(kReport, print);
  std::optional<Outcome> outcome = parse_report();
  int status = 0;
  // The pipe alone does not tell of a crash: a process that the task started may hold it open.
  if (!outcome && ::waitpid(pid_, &status, WNOHANG) != 0) {
    pid_ = 0;
    outcome = {false, describe_end(status)};
  }
  for (const int channel : {kStdout, kStderr}) {
    read_available(channel, print);
    if (outcome && !received_[channel].empty()) print(channel, received_[channel] + '\n');
  }
  if (outcome) pipes_ = {};
  return outcome;
}

}  // namespace tusk
