#pragma once

#include <string>

#include "tusk/configuration.h"
#include "tusk/text_output.h"
#include "tusk/types.h"

namespace tusk {
namespace detail {

/// The part of an OutputFormat that does not depend on its types.
class AnyOutputFormat {
 public:
  virtual ~AnyOutputFormat() = default;

  /// Goes after the name of each file, such as ".csv".
  virtual std::string extension() const { return ""; }

  /// Runs before a file's first record, even if it has none.
  virtual void begin(const Configuration& /*conf*/, TextOutput& /*out*/) {}

  /// Runs after a file's last record.
  virtual void end(TextOutput& /*out*/) {}
};

}  // namespace detail

/// Derive from this to write another kind of file: `job.write<JsonLines>()`. Each file gets a new
/// one, which sees its records in order. Strings reach the file byte for byte, so it may be binary.
/// It can also override `extension`, `begin` and `end`, above.
template <class K, class V = Nothing>
class OutputFormat : public detail::AnyOutputFormat {
 public:
  using InputKey = K;    ///< Must be the job's output key.
  using InputValue = V;  ///< Must be the job's output value.

  /// Writes one record, with any line end that it needs.
  virtual void write(const K& key, const V& value, TextOutput& out) = 0;
};

}  // namespace tusk
