#include "report/history_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/errors.h"
#include "report/history_format.h"
#include "tusk/error.h"

namespace tusk {
namespace {

/// Takes `rest` up to `separator`, and drops the separator.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
  return taken;
}

/// The fields of one line, in turn. A missing field is empty.
class Fields {
 public:
  Fields(std::string_view line, int number) : rest_(line), line_number_(number) {}

  std::string text() {
    std::string_view field = take_until(rest_, '\t');
    std::string text;
    for (size_t at = 0; (at = field.find('%')) != field.npos; field.remove_prefix(at + 3)) {
      const std::string_view digits = field.substr(at + 1, 2);
      uint8_t byte = 0;
      const char* const end =
          std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
      if (end - digits.data() != 2) fail("an escape", field.substr(at, 3));
      text.append(field.substr(0, at)).push_back(static_cast<char>(byte));
    }
    return text.append(field);
  }

  template <class T>
  T number(T least = 0, T most = std::numeric_limits<T>::max()) {
    const std::string_view field = take_until(rest_, '\t');
    T value{};
    const char* const end = field.data() + field.size();
    const auto result = std::from_chars(field.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !(value >= least && value <= most)) {
      fail("a number in range", field);
    }
    return value;
  }

  bool ended() const { return rest_.empty(); }

  bool flag() { return number(0, 1) == 1; }

  [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
    throw Error(
        fmt::format("line {} is damaged: {} is not {}", line_number_, quote(found, 40), expected));
  }

 private:
  std::string_view rest_;
  int line_number_;
};

void check_version(Fields line) {
  if (const std::string magic = line.text(); magic != kHistoryMagic) {
    line.fail("the start of a record", magic);
  }
  if (const int version = line.number(1); version > kHistoryVersion) {
    throw Error(fmt::format("it has version {} of the format; a newer Tusk can read it", version));
  }
}

JobRecord parse_job(Fields line) {
  if (const std::string kind = line.text(); kind != "job") line.fail("\"job\"", kind);
  JobRecord job;
  job.id = line.text();
  job.name = line.text();
  const std::string state = line.text();
  const auto* const found = std::ranges::find(kStateNames, state);
  if (found == kStateNames.end()) line.fail("a state", state);
  job.state = static_cast<JobRecord::State>(found - kStateNames.begin());
  job.on_yarn = line.text() == "yarn";
  job.started = line.number<int64_t>();
  job.finished = line.number<int64_t>();
  job.map_progress = line.number(0.0, 1.0);
  job.reduce_progress = line.number(0.0, 1.0);
  job.maps = line.number<int>();
  job.reducers = line.number<int>();
  job.combines = line.flag();
  job.tracking_url = line.text();
  return job;
}

void parse_detail(Fields line, JobRecord& job) {
  // The members of a braced list are evaluated in order.
  const std::string kind = line.text();
  if (kind == "map" || kind == "reduce") {
    job.tasks.push_back({kind == "map", line.number<int>(), line.number<int64_t>(),
                         line.number<int64_t>(), line.number<uint64_t>(), line.number<uint64_t>(),
                         line.number<uint64_t>(), line.text(), line.ended() ? 1 : line.number(1)});
  } else if (kind == "key") {
    job.heavy_keys.push_back({line.text(), line.number<uint64_t>(), line.flag(), line.number(-1)});
  } else if (kind == "counter") {
    const Counters::Entry counter{line.text(), line.text(),
                                  line.number(std::numeric_limits<int64_t>::min())};
    job.counters.at(counter.group, counter.name) = counter.value;
  } else if (kind == "setting") {
    const std::string name = line.text();
    job.settings.set(name, line.text());
  } else if (kind == "failure") {
    job.failures.push_back({line.text(), line.text()});
  } else if (kind == "log") {
    job.log = line.text();
  }
}

}  // namespace

JobRecord parse_record(std::string_view record) {
  const bool complete = record.ends_with(kRecordEnd);
  int number = 0;
  const auto next_line = [&] { return Fields(take_until(record, '\n'), ++number); };
  check_version(next_line());
  if (!complete) throw Error("it is damaged: its end is missing");
  JobRecord job = parse_job(next_line());
  while (!record.empty()) parse_detail(next_line(), job);
  return job;
}

}  // namespace tusk
