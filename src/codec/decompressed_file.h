#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "codec/codec.h"
#include "fs/file.h"
#include "fs/file_systems.h"

namespace tusk {

/// The content of a file that may be compressed. Reads must move forward, and may skip bytes; but
/// the first 64 KiB can be read again until a read goes past them. Damage throws an Error that
/// names the file.
class DecompressedFile : public InputFile {
 public:
  /// About how many bytes of the stored file lie behind the reads so far; all, once they end.
  virtual uint64_t stored_bytes_read() const = 0;
};

/// A plain file as it is, or what a compressed one holds, as its extension says.
///
/// After the first megabyte of a compressed file, a thread decompresses ahead until the file
/// ends or is destroyed. Do not fork workers in between.
std::unique_ptr<DecompressedFile> open_decompressed(FileSystems& file_systems,
                                                    const std::string& path);

/// The same for the open `file` at `path`, whatever its extension. A null `codec` means none.
std::unique_ptr<DecompressedFile> decompress_file(std::unique_ptr<InputFile> file,
                                                  const std::string& path, const Codec* codec);

/// Throws the Error for a compressed file that is unreadable, for `reason`, near a stored `offset`.
[[noreturn]] void throw_damaged(std::string_view path, const Codec& codec, uint64_t offset,
                                std::string_view reason);

}  // namespace tusk
