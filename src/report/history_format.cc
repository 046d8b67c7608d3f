#include "report/history_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "conf/job_keys.h"
#include "report/secrets.h"

namespace tusk {
namespace {

constexpr size_t kMaxTextBytes = size_t{64} << 10;
constexpr size_t kMaxLogBytes = size_t{256} << 10;
constexpr std::string_view kLastLine = kRecordEnd.substr(1);

bool is_internal(std::string_view setting) {
  return setting == kCutsKey || setting.starts_with("tusk.task.");
}

std::string fraction(double value) { return fmt::to_string(value > 0 ? std::min(value, 1.0) : 0); }

void add_line(std::string& record, std::initializer_list<std::string_view> fields) {
  const size_t start = record.size();
  for (const std::string_view field : fields) {
    for (const char c : field) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte < 0x20 || byte == 0x7f || c == '%') {
        record += fmt::format("%{:02X}", byte);
      } else {
        record += c;
      }
    }
    record += '\t';
  }
  record.back() = '\n';
  if (record.size() + kLastLine.size() > kMaxRecordBytes) record.resize(start);
}

}  // namespace

std::string format_record(const JobRecord& job) {
  using fmt::to_string;
  const Secrets secrets(job.settings);
  // Masking comes first, so that no cut leaves half of a secret.
  const auto text = [&](std::string_view raw) {
    std::string masked = secrets.mask(raw);
    if (masked.size() > kMaxTextBytes) masked.replace(kMaxTextBytes, masked.npos, "...");
    return masked;
  };

  std::string record;
  add_line(record, {kHistoryMagic, to_string(kHistoryVersion)});
  add_line(record, {"job", job.id, text(job.name), kStateNames.at(static_cast<size_t>(job.state)),
                    job.on_yarn ? "yarn" : "local", to_string(job.started), to_string(job.finished),
                    fraction(job.map_progress), fraction(job.reduce_progress), to_string(job.maps),
                    to_string(job.reducers), job.combines ? "1" : "0", text(job.tracking_url)});
  for (const HeavyKey& key : job.heavy_keys) {
    add_line(record, {"key", text(key.text), to_string(key.records), key.exact ? "1" : "0",
                      to_string(key.reducer)});
  }
  for (const Counters::Entry& counter : job.counters.entries()) {
    add_line(record,
             {"counter", text(counter.group), text(counter.name), to_string(counter.value)});
  }
  if (const std::string log = secrets.mask(job.log); !log.empty()) {
    add_line(record, {"log", log.substr(log.size() - std::min(log.size(), kMaxLogBytes))});
  }
  for (const FailureRecord& failure : job.failures) {
    add_line(record, {"failure", failure.attempt, text(failure.cause)});
  }
  for (const auto& [name, value] : job.settings.entries()) {
    if (is_internal(name)) continue;
    add_line(record, {"setting", name,
                      secrets.is_secret(name) ? std::string(Secrets::kMask) : text(value)});
  }
  for (const bool maps : {false, true}) {
    for (const TaskRecord& task : job.tasks) {
      if (task.is_map != maps) continue;
      add_line(record, {maps ? "map" : "reduce", to_string(task.number), to_string(task.started),
                        to_string(task.finished), to_string(task.input_records),
                        to_string(task.input_bytes), to_string(task.output_records),
                        text(task.input), to_string(task.count)});
    }
  }
  record += kLastLine;
  return record;
}

}  // namespace tusk
