// The classes that a job's stages derive from.
//
// Tusk makes stages with their default constructor, in worker processes. They get their
// parameters from the configuration: a cluster node never runs the program's `main`.
#pragma once

#include <string_view>

#include "tusk/configuration.h"
#include "tusk/context.h"
#include "tusk/types.h"
#include "tusk/values.h"

namespace tusk {

namespace detail {

/// What the three kinds of mapper share. Each split gets a new mapper; if that has no members,
/// constructor, setup or cleanup, each piece of a split may.
template <class K, class V>
class AnyMapper {
 public:
  using OutputKey = K;
  using OutputValue = V;
  using Context = tusk::Context<K, V>;

  virtual ~AnyMapper() = default;

  /// Runs before the split's first record, even if it has none.
  virtual void setup(Context& /*context*/) {}

  /// Runs after the last record, or after `map` has thrown. It may write.
  virtual void cleanup(Context& /*context*/) {}
};

}  // namespace detail

/// Turns lines, or other records of plain bytes, into keys of type K and values of type V.
template <class K, class V = Nothing>
class Mapper : public detail::AnyMapper<K, V> {
 public:
  /// `line` has no line end, and lasts until the call returns.
  virtual void map(std::string_view line, Context<K, V>& context) = 0;
};

/// A mapper of keys and values: from SequenceFiles, a Dataset or KeyValueText. An input type may be
/// std::string_view, which saves a copy and lasts until the call returns.
template <class InK, class InV, class K = InK, class V = InV>
class PairMapper : public detail::AnyMapper<K, V> {
 public:
  using InputKey = InK;    ///< The key that `map` takes.
  using InputValue = InV;  ///< The value that `map` takes.

  /// `key` and `value` last until the call returns.
  virtual void map(const InK& key, const InV& value, Context<K, V>& context) = 0;
};

/// A mapper of Csv rows, each parsed into a struct or tuple; or of the numbers of Job::generate.
template <class Row, class K, class V = Nothing>
class RowMapper : public detail::AnyMapper<K, V> {
 public:
  using InputRow = Row;  ///< The row that `map` takes.

  /// `row`, and any view in it, lasts until the call returns.
  virtual void map(const Row& row, Context<K, V>& context) = 0;
};

/// Passes keys and values on as they are.
template <class K, class V = Nothing>
struct Identity : PairMapper<detail::Borrowed<K>, detail::Borrowed<V>, K, V> {
  /// Writes the record.
  void map(const detail::Borrowed<K>& key, const detail::Borrowed<V>& value,
           Context<K, V>& context) override {
    context.write(key, value);
  }
};

/// Turns each group of keys K and values V into output records. Each partition gets a new one,
/// which sees its groups one at a time, in key order.
///
/// One whose output types are its input types can also be a combiner. A combiner writes only the
/// key it was given, may see a key's values in any order and in any number of calls, and may be
/// fed its own output.
template <class K, class V = Nothing, class OutK = K, class OutV = V>
class Reducer {
 public:
  using InputKey = K;                         ///< Must be the mapper's output key.
  using InputValue = V;                       ///< Must be the mapper's output value.
  using OutputKey = OutK;                     ///< The key that it writes.
  using OutputValue = OutV;                   ///< The value that it writes.
  using Values = tusk::Values<V>;             ///< The values of one group.
  using Context = tusk::Context<OutK, OutV>;  ///< What it writes to.

  /// A reducer that carries nothing from one group to the next can declare this as true. Workers
  /// may then share a partition, with a new reducer for each range of its keys. The output is the
  /// same, but the reducer cannot use named outputs.
  static constexpr bool parallel = false;

  virtual ~Reducer() = default;

  /// Runs before the partition's first group, even if it has none.
  virtual void setup(Context& /*context*/) {}

  /// Where the keys of a group differ, `key` follows `values`: it is the key of the current value.
  virtual void reduce(const K& key, Values values, Context& context) = 0;

  /// Runs after the last group, or after `reduce` has thrown. A reducer may write here.
  virtual void cleanup(Context& /*context*/) {}
};

/// Chooses each record's reducer, from 0 up to `reducers` - 1, by its key and value.
/// A job with one reducer never asks.
template <class K, class V = void>
class Partitioner {
 public:
  using InputKey = K;    ///< Must be the mapper's output key.
  using InputValue = V;  ///< Must be the mapper's output value.

  virtual ~Partitioner() = default;

  /// Runs before this object's first `partition`.
  virtual void setup(const Configuration& /*conf*/) {}

  /// Gives all the keys of a group the same reducer. A number out of range fails the job.
  virtual int partition(const K& key, const V& value, int reducers) = 0;
};

/// The same by the key alone, which lets Tusk combine records first.
template <class K>
class Partitioner<K, void> {
 public:
  using InputKey = K;       ///< Must be the mapper's output key.
  using InputValue = void;  ///< It sees no value.

  virtual ~Partitioner() = default;

  /// Runs before this object's first `partition`.
  virtual void setup(const Configuration& /*conf*/) {}

  /// Gives all the keys of a group the same reducer. A number out of range fails the job.
  virtual int partition(const K& key, int reducers) = 0;
};

}  // namespace tusk
