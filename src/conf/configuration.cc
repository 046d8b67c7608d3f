#include "tusk/configuration.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/java_text.h"
#include "conf/deprecated_names.h"
#include "conf/expansion.h"
#include "conf/value_syntax.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using Entries = std::vector<Configuration::Entry>;

/// Where `name` is, or belongs.
auto position_of(auto& entries, std::string_view name) {
  return std::partition_point(entries.begin(), entries.end(),
                              [name](const auto& entry) { return entry.first < name; });
}

const std::string* find_raw(const Entries& entries, std::string_view key) {
  key = value_syntax::trim(key);
  const auto found = position_of(entries, key);
  if (found != entries.end() && found->first == key) return &found->second;
  // Only current names are stored, so only a miss can be a deprecated one.
  const std::string_view current = current_name(key);
  return current == key ? nullptr : find_raw(entries, current);
}

/// The value of `key`, in `entries` or, if it had to be expanded, in `scratch`.
const std::string* find_expanded(const Entries& entries, std::string_view key,
                                 std::string& scratch) {
  const std::string* const raw = find_raw(entries, key);
  if (raw == nullptr || raw->find("${") == std::string::npos) return raw;
  scratch =
      expand_references(key, *raw, [&](std::string_view name) { return find_raw(entries, name); });
  return &scratch;
}

/// Parses the value of `key`, if it is set. `expected` says what `parse` takes; as a format string
/// with its `details`, so that it costs nothing until there is an error.
template <class Parse, class... Details>
auto parse_setting(const Entries& entries, std::string_view key, Parse parse,
                   fmt::format_string<Details&...> expected, Details... details) {
  std::string scratch;
  const std::string* const text = find_expanded(entries, key, scratch);
  if (text == nullptr) return decltype(parse(*text))();
  if (auto value = parse(*text)) return value;
  throw Error(fmt::format("The setting {0} is {1}, but must be {2}. Set it with -D {0}=VALUE.", key,
                          quote(*text), fmt::format(expected, details...)));
}

}  // namespace

std::optional<std::string> Configuration::find(std::string_view key) const {
  std::string scratch;
  if (const std::string* const text = find_expanded(entries_, key, scratch)) return *text;
  return std::nullopt;
}

std::string Configuration::get(std::string_view key, std::string_view fallback) const {
  return find(key).value_or(std::string(fallback));
}

uint64_t Configuration::get_bytes(std::string_view key, uint64_t fallback) const {
  return parse_setting(entries_, key, value_syntax::parse_bytes,
                       "a whole number of bytes below 16e, such as 4096, 64k, 256m or 2g")
      .value_or(fallback);
}

template <class T>
std::optional<T> Configuration::read_as(std::string_view key) const {
  if constexpr (std::same_as<T, std::string>) {
    return find(key);
  } else if constexpr (std::same_as<T, bool>) {
    return parse_setting(entries_, key, value_syntax::parse_bool, "true or false");
  } else if constexpr (std::floating_point<T>) {
    return parse_setting(entries_, key, value_syntax::parse_float<T>, "a number that fits a {}",
                         std::same_as<T, float> ? "float" : "double");
  } else {
    const std::optional<std::string> text = find(key);
    if (!text) return std::nullopt;
    return value_syntax::parse_list(*text);
  }
}

template std::optional<std::string> Configuration::read_as(std::string_view) const;
template std::optional<bool> Configuration::read_as(std::string_view) const;
template std::optional<float> Configuration::read_as(std::string_view) const;
template std::optional<double> Configuration::read_as(std::string_view) const;
template std::optional<std::vector<std::string>> Configuration::read_as(std::string_view) const;

std::optional<uint64_t> Configuration::read_integer(std::string_view key, int64_t min,
                                                    uint64_t max) const {
  const auto parse = [=](std::string_view text) {
    return value_syntax::parse_integer(text, min, max);
  };
  return parse_setting(entries_, key, parse, "an integer from {} to {}", min, max);
}

void Configuration::set(std::string_view key, std::string_view value) {
  const std::string_view name = current_name(value_syntax::trim(key));
  if (name.empty()) {
    throw Error(fmt::format("A setting needs a name; the one for {} is empty.", quote(value)));
  }
  Entry entry(name, value);  // The views may point into entries_, so copy them before it moves.
  const auto position = position_of(entries_, name);
  if (position != entries_.end() && position->first == name) {
    position->second = std::move(entry.second);
  } else {
    entries_.insert(position, std::move(entry));
  }
}

void Configuration::merge(const Configuration& later) {
  for (const auto& [key, value] : later.entries_) set(key, value);
}

std::string Configuration::to_text(bool value) { return value ? "true" : "false"; }
std::string Configuration::to_text(char value) { return {value}; }
std::string Configuration::to_text(float value) { return java_text(value); }
std::string Configuration::to_text(double value) { return java_text(value); }

void Configuration::throw_unset(std::string_view key) {
  throw Error(
      fmt::format("The setting {0} is required, but is not set. Set it with -D {0}=VALUE.", key));
}

}  // namespace tusk
