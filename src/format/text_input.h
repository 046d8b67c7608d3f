#pragma once

#include <cstddef>
#include <memory>

#include "format/record_reader.h"
#include "format/splits.h"
#include "fs/file_systems.h"

namespace tusk {

/// Reads splits as lines of text, one split after another. It keeps its buffers between splits,
/// so a worker needs only one. docs/files.md gives the rules and the settings.
///
/// At least 64 bytes after each record are readable, so vector code may load past its end.
class TextInput {
 public:
  /// Small enough that what the kernel copied is still in the L2 cache when it is parsed.
  static constexpr size_t kBufferBytes = 256 * 1024;

  /// Reads `buffer_bytes` at a time. Throws Error if a setting is bad. `file_systems` must outlive
  /// this object.
  TextInput(FileSystems& file_systems, const Configuration& configuration,
            size_t buffer_bytes = kBufferBytes);
  ~TextInput();

  /// The records of `split`. The reader is valid until the next call.
  RecordReader& open(const Split& split);

 private:
  class Reader;

  std::unique_ptr<Reader> reader_;
};

}  // namespace tusk
