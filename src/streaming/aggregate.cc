#include "streaming/aggregate.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "base/errors.h"
#include "base/java_text.h"
#include "conf/value_syntax.h"
#include "streaming/java_long.h"
#include "tusk/error.h"
#include "tusk/writables.h"

namespace tusk::streaming {
namespace {

enum Function {
  kLongSum,
  kLongMax,
  kLongMin,
  kDoubleSum,
  kStringMax,
  kStringMin,
  kUniqueCount,
  kHistogram,
};

constexpr auto kNames = std::to_array<std::string_view>(
    {"LongValueSum", "LongValueMax", "LongValueMin", "DoubleValueSum", "StringValueMax",
     "StringValueMin", "UniqValueCount", "ValueHistogram"});

Function function_of(std::string_view key) {
  const size_t colon = key.find(':');
  const auto* name = std::ranges::find_if(kNames, [&](std::string_view known) {
    return colon == known.size() && (key.starts_with(known) || boost::istarts_with(key, known));
  });
  if (name == kNames.end()) {
    throw Error(fmt::format("aggregate was given the key {}, and takes FUNCTION:ID with one of {}",
                            quote(key), fmt::join(kNames, ", ")));
  }
  return static_cast<Function>(name - kNames.begin());
}

/// The values of one key.
class Group {
 public:
  explicit Group(std::string_view key) : key_(key), function_(function_of(key)) {}

  const std::string& key() const { return key_; }

  void add(std::string_view value) {
    if (function_ == kLongSum) {
      add_to(integer_, integer_in(value));
    } else if (function_ == kLongMax || function_ == kLongMin) {
      const int64_t number = integer_in(value);
      if (empty_ || (number > integer_) == (function_ == kLongMax)) integer_ = number;
    } else if (function_ == kDoubleSum) {
      const std::optional<double> number = value_syntax::parse_float<double>(value);
      if (!number) refuse(value, "a number");
      real_ += *number;
    } else if (function_ == kStringMax || function_ == kStringMin) {
      Utf text(value);
      if (empty_ || (text.order() > text_.order()) == (function_ == kStringMax)) {
        text_ = std::move(text);
      }
    } else {
      const size_t tab = function_ == kHistogram ? value.rfind('\t') : value.npos;
      add_to(counts_[std::string(value.substr(0, tab))],
             tab == value.npos ? 1 : integer_in(value.substr(tab + 1)));
    }
    empty_ = false;
  }

  void write(Role role, PairSink& output) const {
    const auto emit = [&](std::string_view key, std::string_view value) {
      const Pair pair{key, value};
      output.write({&pair, 1});
    };
    if (role == Role::kReducer) return emit(key_.substr(key_.find(':') + 1), result());
    if (counts_.empty()) return emit(key_, result());
    for (const auto& [item, count] : counts_) {
      emit(key_, function_ == kHistogram ? fmt::format("{}\t{}", item, count) : item);
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view value, std::string_view wanted) const {
    throw Error(fmt::format("aggregate was given {} for the key {}, which needs {}", quote(value),
                            quote(key_), wanted));
  }

  int64_t integer_in(std::string_view value) const {
    const std::optional<int64_t> number = parse_long(value);
    if (!number) refuse(value, "a 64-bit integer");
    return *number;
  }

  void add_to(int64_t& sum, int64_t amount) const {
    if (!__builtin_add_overflow(sum, amount, &sum)) return;
    throw Error(fmt::format("the sum for the key {} does not fit 64 bits; use DoubleValueSum",
                            quote(key_)));
  }

  std::string result() const {
    if (function_ == kDoubleSum) return java_text(real_);
    if (function_ == kStringMax || function_ == kStringMin) return text_.value;
    if (function_ == kUniqueCount) return std::to_string(counts_.size());
    return function_ == kHistogram ? histogram() : std::to_string(integer_);
  }

  std::string histogram() const {
    std::vector<int64_t> counts;
    int64_t total = 0;
    for (const auto& [item, count] : counts_) {
      counts.push_back(count);
      add_to(total, count);
    }
    std::ranges::sort(counts);
    const auto items = static_cast<double>(counts.size());
    const double mean = static_cast<double>(total) / items;
    double squares = 0;
    for (const int64_t count : counts) {
      const double distance = static_cast<double>(count) - mean;
      squares += distance * distance;
    }
    return fmt::format("{}\t{}\t{}\t{}\t{}\t{}", counts.size(), counts.front(),
                       counts[counts.size() / 2], counts.back(), java_text(mean),
                       java_text(std::sqrt(squares / items)));
  }

  std::string key_;
  Function function_;
  bool empty_ = true;
  int64_t integer_ = 0;
  double real_ = 0;
  Utf text_;
  std::map<std::string, int64_t> counts_;
};

}  // namespace

void aggregate(Role role, PairSource& input, PairSink& output) {
  std::optional<Group> group;
  for (auto batch = input.next(); !batch.empty(); batch = input.next()) {
    for (const Pair& pair : batch) {
      if (!group || group->key() != pair.key) {
        if (group) group->write(role, output);
        group.emplace(pair.key);
      }
      group->add(pair.value);
    }
  }
  if (group) group->write(role, output);
}

}  // namespace tusk::streaming
