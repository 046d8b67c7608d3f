#include "ui/job_json.h"

#include <nlohmann/json.hpp>

#include "conf/job_keys.h"
#include "conf/known_settings.h"
#include "report/counter_names.h"
#include "report/counter_summary.h"
#include "report/printable.h"
#include "report/skew.h"

namespace tusk::ui {
namespace {

using Json = nlohmann::ordered_json;

/// Knows the defaults of Tusk's own settings, and of those that it fills in for every job.
bool is_default(std::string_view name, std::string_view value) {
  for (const KnownSetting& known : known_settings()) {
    if (known.name == name) return known.default_value == value;
  }
  return (name == kFrameworkKey && value == "local") || (name == kReducesKey && value == "1");
}

Json time_or_null(int64_t time) { return time == 0 ? Json() : Json(time); }

Json describe(const StoredJob& job) {
  return {{"id", job.id},
          {"name", printable(job.name)},
          {"state", job.state_name()},
          {"runner", job.on_yarn ? "yarn" : "local"},
          {"tracking_url", printable(job.tracking_url)},
          {"started", job.started},
          {"finished", time_or_null(job.finished)},
          {"map_progress", job.map_progress},
          {"reduce_progress", job.reduce_progress},
          {"maps", job.maps},
          {"reducers", job.reducers}};
}

Json describe(const TaskRecord& task) {
  return {{"type", task.is_map ? "map" : "reduce"},
          {"number", task.number},
          {"started", task.started},
          {"finished", time_or_null(task.finished)},
          {"input_records", task.input_records},
          {"input_bytes", task.input_bytes},
          {"output_records", task.output_records},
          {"input", printable(task.input)},
          {"count", task.count}};
}

Json describe(const HeavyKey& key) {
  return {{"key", printable(key.text)},
          {"records", key.records},
          {"exact", key.exact},
          {"reducer", key.reducer < 0 ? Json() : Json(key.reducer)}};
}

Json describe(const FailureRecord& failure) {
  return {{"attempt", printable(failure.attempt)}, {"cause", printable_lines(failure.cause)}};
}

Json describe(const Counters::Entry& counter) {
  return {{"group", printable(counter.group)},
          {"name", printable(counter.name)},
          {"heading", printable(group_heading(counter.group))},
          {"label", printable(counter_label(counter.group, counter.name).text)},
          {"value", counter.value},
          {"digits", std::to_string(counter.value)}};  // JavaScript rounds numbers beyond 2^53.
}

template <class Item>
Json describe_all(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(describe(item));
  return array;
}

}  // namespace

std::string to_json(const StoredJob& job) {
  Json json = describe(job);
  json["skew"] = describe_skew(job);
  json["heavy_keys"] = describe_all(job.heavy_keys);
  json["counters"] = describe_all(in_summary_order(job.counters));
  json["settings"] = Json::object();
  for (const auto& [name, value] : job.settings.entries()) {
    if (!is_default(name, value)) json["settings"][printable(name)] = printable_lines(value);
  }
  json["failures"] = describe_all(job.failures);
  json["log"] = printable_lines(job.log);
  json["tasks"] = describe_all(job.tasks);
  return json.dump();
}

std::string to_json(const JobList& list) {
  return Json{{"jobs", describe_all(list.jobs)}, {"skipped", list.skipped}}.dump();
}

}  // namespace tusk::ui
