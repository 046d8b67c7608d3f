#pragma once

#include "tusk/error.h"

namespace tusk {

/// Damaged or truncated data. It gives only the reason; the caller adds the file and the place.
class CodecError : public Error {
 public:
  using Error::Error;
};

}  // namespace tusk
