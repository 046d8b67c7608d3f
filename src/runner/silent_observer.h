#pragma once

#include "runner/phases/phases.h"

namespace tusk {

/// For workers whose progress and printing are not shown.
class SilentObserver final : public PhaseObserver {
 public:
  void begin_phase(TaskKind /*phase*/, uint64_t /*total_bytes*/) override {}
  void end_phase() override {}
  void on_progress(uint64_t /*bytes_done*/) override {}
  void on_output(int /*descriptor*/, std::string_view /*lines*/) override {}
};

}  // namespace tusk
