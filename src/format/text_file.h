#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "codec/decompressed_file.h"
#include "format/decoded_file.h"
#include "format/decoder.h"
#include "fs/file_systems.h"
#include "tusk/configuration.h"

namespace tusk {

/// One file after another, as bytes in which line ends and quotes are those of ASCII.
class TextFile {
 public:
  /// Throws Error if the charset is unknown. `file_systems` must outlive this object.
  /// `delimiter` ends the records, if line ends do not.
  TextFile(FileSystems& file_systems, const Configuration& conf, std::string_view delimiter = "");

  void open(const std::string& path);

  /// Goes on with `part` of the open file, which must not be converted as a whole.
  void narrow_to(std::unique_ptr<DecompressedFile> part) { file_ = std::move(part); }

  InputFile& text() { return decoded_ ? static_cast<InputFile&>(*decoded_) : *file_; }

  /// Where the text starts, after any byte-order mark.
  uint64_t origin() const { return origin_; }

  /// Whether text() is the stored file. If not, each read must start where the last one ended.
  bool seekable() const { return seekable_; }

  /// Whether text() is converted as a whole, because its records cannot be found before that.
  bool is_converted() const { return decoded_.has_value(); }

  /// Turns a record of text() into UTF-8. Null if there is nothing to convert.
  Decoder* record_decoder() const { return record_decoder_; }

  uint64_t stored_bytes_read() const { return file_->stored_bytes_read(); }

 private:
  FileSystems& file_systems_;
  std::optional<Decoder> set_decoder_;   ///< For tusk.input.encoding.
  std::optional<Decoder> mark_decoder_;  ///< For the file's byte-order mark.
  bool can_cut_first_ = false;           ///< In the charset of set_decoder_.
  std::unique_ptr<DecompressedFile> file_;
  std::optional<DecodedFile> decoded_;
  Decoder* record_decoder_ = nullptr;
  uint64_t origin_ = 0;
  bool seekable_ = false;
};

}  // namespace tusk
