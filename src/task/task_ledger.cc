#include "task/task_ledger.h"

#include <chrono>

namespace tusk {

int64_t now_in_ms() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

void TaskLedger::Entry::begin() {
  int64_t never = 0;
  started.compare_exchange_strong(never, now_in_ms());
  ++workers;
  finished = 0;
}

void TaskLedger::Entry::end(uint64_t records_in, uint64_t bytes_in, uint64_t records_out) {
  input_records += records_in;
  input_bytes += bytes_in;
  output_records += records_out;
  if (--workers == 0) finished = now_in_ms();
}

}  // namespace tusk
