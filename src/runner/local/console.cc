#include "runner/local/console.h"

#include <algorithm>

#include "base/errors.h"
#include "base/write_all.h"

namespace tusk {

void Console::begin_phase(TaskKind phase, uint64_t total_bytes) {
  fraction_ = phase == TaskKind::kMap ? &progress_.map : &progress_.reduce;
  total_bytes_ = std::max<uint64_t>(total_bytes, 1);
  on_progress(0);
}

void Console::end_phase() {
  *fraction_ = 1;
  fraction_ = nullptr;
  show();
}

void Console::on_progress(uint64_t bytes_done) {
  constexpr double kAlmostDone = 0.99;
  if (fraction_ == nullptr) return;
  progress_.bytes_done = bytes_done;
  *fraction_ =
      std::min(kAlmostDone, static_cast<double>(bytes_done) / static_cast<double>(total_bytes_));
  show();
}

void Console::show() {
  display_.update(progress_);
  monitor_.on_progress(progress_);
}

void Console::on_output(int descriptor, std::string_view lines) {
  monitor_.on_output(lines);
  display_.clear();
  // A console that has gone away is no reason to fail the job, but a file that loses lines is.
  if (!write_all(descriptor, lines) && descriptor == STDOUT_FILENO && errno != EPIPE &&
      errno != EIO) {
    throw_errno("cannot write what the job printed to standard output");
  }
}

}  // namespace tusk
