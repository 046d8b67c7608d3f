#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "codec/codec_error.h"
#include "tusk/detail/buffer.h"

namespace tusk {

class CompressedInput;
class Configuration;

/// Keeps its tables between calls, so it is cheap enough to call for each record.
class Compressor {
 public:
  virtual ~Compressor() = default;

  /// Appends `raw` to `out` as one self-contained stream. Its bytes depend on neither the CPU nor
  /// earlier calls.
  virtual void compress(std::string_view raw, detail::Buffer& out) = 0;
};

/// Reads concatenated streams as one, and keeps its tables between calls. Bad data throws
/// CodecError.
class Decompressor {
 public:
  virtual ~Decompressor() = default;

  /// Appends what the whole `streams` hold to `out`, which grows only as bytes come out. Throws
  /// CodecError if they are more than `limit`.
  void decompress(std::string_view streams, detail::Buffer& out, size_t limit);

  /// Fills `out` with the next bytes of the one `input` that this object is used for. Returns less
  /// than `size` only at its end.
  size_t read(CompressedInput& input, char* out, size_t size);

 protected:
  struct Step {
    size_t produced;
    bool stream_ended;
  };

  virtual void begin_stream(CompressedInput& input) = 0;

  /// Takes some input or gives some output, unless the input has run out.
  virtual Step step(CompressedInput& input, char* out, size_t size) = 0;

  /// Whether input without any stream is valid.
  virtual bool may_be_empty() const { return false; }

 private:
  bool in_stream_ = false;
};

/// A compression format. Each has one constant instance.
struct Codec {
  std::string_view name;        ///< For people, such as "gzip".
  std::string_view extension;   ///< With its dot.
  std::string_view class_name;  ///< Of Hadoop's codec, with its package.
  bool splittable;              ///< Whether text in this format can be read in several splits.
  std::unique_ptr<Compressor> (*make_compressor)();
  std::unique_ptr<Decompressor> (*make_decompressor)();
};

/// Whether `path` ends, in any case, with the lower-case `extension`.
bool has_extension(std::string_view path, std::string_view extension);

/// The codec that the last extension of `path` names, in any case; null for a plain file.
const Codec* codec_for_path(std::string_view path);

/// Takes the name of a Hadoop codec class, or a Codec::name. Throws Error if it is unknown.
const Codec& codec_for_class(std::string_view class_name);

/// Null unless the setting `key` is true. Then the codec that `key`.codec names; by default, as in
/// Hadoop, deflate. Throws Error if it is unknown.
const Codec* configured_codec(const Configuration& conf, const std::string& key);

/// What Hadoop compresses with when no codec is named.
inline constexpr std::string_view kDefaultCodecClass = "org.apache.hadoop.io.compress.DefaultCodec";

}  // namespace tusk
