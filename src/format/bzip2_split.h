#pragma once

#include <memory>
#include <string>

#include "codec/decompressed_file.h"
#include "format/splits.h"
#include "fs/file.h"

namespace tusk {

/// The text of the whole records that `split` of the bzip2 `file` owns; a file's splits give its
/// text exactly once. An empty `delimiter` means line ends. Up to `threads` decompress it.
///
/// Where that text lies in the whole is unknown, so it is placed at offset `split.start`. Reads
/// must move forward. stored_bytes_read() counts from the split's start, up to its length.
std::unique_ptr<DecompressedFile> open_bzip2_split(std::unique_ptr<InputFile> file,
                                                   const Split& split, const std::string& delimiter,
                                                   size_t threads);

}  // namespace tusk
