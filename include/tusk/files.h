#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/configuration.h"

namespace tusk {

class Session;  // The engine's; programs never see its definition.

/// A driver's access to files, from Driver::files. Paths mean what they mean to a job: local files,
/// `hdfs://` and other URIs, or plain paths on `fs.defaultFS`. Failures throw Error.
///
/// Under `--check`, `write`, `rename` and `remove` change only what the driver and its jobs see.
class Files {
 public:
  /// A file or directory in a listing.
  struct Entry {
    std::string path;   ///< In full.
    uint64_t size;      ///< Of a file, in bytes as stored.
    bool is_directory;  ///< Otherwise it is a file.
  };

  /// Whether a file or directory is there. `path` is not a glob.
  bool exists(const std::string& path) const;

  /// What a directory holds, in byte order.
  std::vector<Entry> list(const std::string& directory) const;

  /// All the bytes of a file, decompressed if its extension names a codec.
  std::string read(const std::string& path) const;

  /// Makes a file, and its directories. The file must not exist.
  void write(const std::string& path, std::string_view bytes) const;

  /// Within one file system. `to` must not exist.
  void rename(const std::string& from, const std::string& to) const;

  /// Removes a file, or a directory with all that it holds. A missing one is no error.
  void remove(const std::string& path) const;

 private:
  friend class Driver;

  Files(Configuration conf, std::shared_ptr<Session> session)
      : conf_(std::move(conf)), session_(std::move(session)) {}

  Configuration conf_;
  std::shared_ptr<Session> session_;
};

}  // namespace tusk
