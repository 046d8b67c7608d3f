// Runs a mapper, a reducer or a whole job on records in memory, for a unit test:
//
//     EXPECT_EQ(tusk::test::map<Tokenize>({"a b"}), (Counts{{"a", 1}, {"b", 1}}));
//
// It is the real engine, on this machine, with no site files, log lines or history. A job that
// fails throws Error.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tusk/detail/bytes_of.h"
#include "tusk/tusk.h"

namespace tusk {
namespace test {

/// The records that were written, in the order of their part files.
template <class K, class V>
struct Records : std::vector<std::pair<K, V>> {
  Counters counters;  ///< The job's totals.
};

}  // namespace test

namespace detail {

/// Pairs of Writable bytes, or lines (the first of each pair) if the mapper takes no pairs.
using RawRecords = std::vector<std::pair<std::string, std::string>>;

RawRecords run_in_memory(const Program& program, const Configuration& settings,
                         const RawRecords& input, Counters& counters);

template <class Map>
struct TestInput {
  using Type = std::string;
};
template <TakesPairs Map>
struct TestInput<Map> {
  using Type = std::pair<Stored<typename Map::InputKey>, Stored<typename Map::InputValue>>;
};

}  // namespace detail

namespace test {

/// Runs a job on lines, or on pairs if its mapper is a PairMapper. Its own inputs and output are
/// left alone.
template <class Stages>
auto run(const JobOf<Stages>& job,
         const std::vector<typename detail::TestInput<typename Stages::Map>::Type>& input) {
  using Binary = typename Stages::template WithWrite<SequenceFiles>;
  static_assert(detail::check_stages<Binary>());
  using K = typename detail::Plan<Stages>::Last::OutputKey;
  using V = typename detail::Plan<Stages>::Last::OutputValue;
  detail::RawRecords raw;
  for (const auto& record : input) {
    if constexpr (detail::TakesPairs<typename Stages::Map>) {
      raw.emplace_back(detail::bytes_of(record.first), detail::bytes_of(record.second));
    } else {
      raw.emplace_back(record, "");
    }
  }
  Records<K, V> output;
  const detail::Program& program = detail::program_of<Binary>();
  for (const auto& [key, value] : run_in_memory(program, job.settings(), raw, output.counters)) {
    output.emplace_back(DataInput(key).read<K>(), DataInput(value).read<V>());
  }
  return output;
}

/// What a mapper writes, in the order that it writes it.
template <class Mapper>
auto map(const std::vector<typename detail::TestInput<Mapper>::Type>& input) {
  return run(Job("test").map<Mapper>().map_only(), input);
}

/// What a Reducer writes for these records, once they are sorted and grouped.
template <class Reducer, class K = typename Reducer::InputKey,
          class V = typename Reducer::InputValue>
auto reduce(const std::vector<std::type_identity_t<std::pair<K, V>>>& input) {
  return run(Job("test").map<Identity<K, V>>().template reduce<Reducer>(), input);
}

}  // namespace test
}  // namespace tusk
