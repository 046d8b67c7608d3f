#include "codec/decompressed_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "codec/compressed_input.h"
#include "codec/read_ahead.h"
#include "tusk/error.h"

namespace tusk {
namespace {

/// Small files and looks at a header are served by chunks that malloc can reuse, without a thread.
constexpr size_t kFirstChunkBytes = 64 * 1024;
constexpr uint64_t kReadAheadFrom = 1024 * 1024;

/// Large enough that the two threads seldom wake each other.
constexpr size_t kAheadChunkBytes = 256 * 1024;

/// Keeps the file's head, which readers look at before they start. Reading it a second time costs a
/// system call, and in HDFS a new request to a DataNode.
class PlainFile final : public DecompressedFile {
 public:
  explicit PlainFile(std::unique_ptr<InputFile> file)
      : file_(std::move(file)), head_size_(file_->read(0, head_.data(), head_.size())) {}

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    const std::string_view head(head_.data(), head_size_);
    size_t done = head.copy(buffer, size, std::min<uint64_t>(offset, head.size()));
    if (done < size && head.size() == head_.size()) {
      done += file_->read(offset + done, buffer + done, size - done);
    }
    if (done > 0) end_ = std::max(end_, offset + done);
    return done;
  }

  uint64_t stored_bytes_read() const override { return end_; }

 private:
  const std::unique_ptr<InputFile> file_;
  std::array<char, 4096> head_;
  const size_t head_size_;
  uint64_t end_ = 0;
};

class CompressedFile final : public DecompressedFile {
 public:
  CompressedFile(std::unique_ptr<InputFile> file, std::string path, const Codec& codec)
      : file_(std::move(file)), path_(std::move(path)), codec_(codec) {}

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    if (offset < chunk_offset_) {
      throw Error(fmt::format("Input {} is compressed, so it can only be read forward", path_));
    }
    size_t done = 0;
    while (true) {
      const uint64_t start =
          std::min<uint64_t>(offset + done - chunk_offset_, chunk_->bytes.size());
      done += chunk_->bytes.view().copy(buffer + done, size - done, start);
      if (done == size || chunk_->last) return done;
      advance();
    }
  }

  uint64_t stored_bytes_read() const override { return chunk_->stored_end; }

 private:
  void advance() {
    chunk_offset_ += chunk_->bytes.size();
    if (chunk_offset_ < kReadAheadFrom) return fill(own_chunk_, kFirstChunkBytes);
    if (!ahead_) ahead_.emplace([this](Chunk& chunk) { fill(chunk, kAheadChunkBytes); });
    chunk_ = &ahead_->next();
  }

  void fill(Chunk& chunk, size_t size) {
    chunk.bytes.clear();
    try {
      chunk.bytes.truncate(decompressor_->read(input_, chunk.bytes.reserve(size), size));
    } catch (const CodecError& error) {
      throw_damaged(path_, codec_, input_.offset(), error.what());
    }
    chunk.stored_end = input_.offset();
    chunk.last = chunk.bytes.size() < size;
  }

  const std::unique_ptr<InputFile> file_;
  const std::string path_;
  const Codec& codec_;
  CompressedInput input_{*file_};
  const std::unique_ptr<Decompressor> decompressor_ = codec_.make_decompressor();

  Chunk own_chunk_;
  const Chunk* chunk_ = &own_chunk_;
  uint64_t chunk_offset_ = 0;
  std::optional<ReadAhead> ahead_;  ///< Last, since its thread uses the members above.
};

}  // namespace

std::unique_ptr<DecompressedFile> open_decompressed(FileSystems& file_systems,
                                                    const std::string& path) {
  return decompress_file(file_systems.of(path).open(path), path, codec_for_path(path));
}

std::unique_ptr<DecompressedFile> decompress_file(std::unique_ptr<InputFile> file,
                                                  const std::string& path, const Codec* codec) {
  if (codec == nullptr) return std::make_unique<PlainFile>(std::move(file));
  return std::make_unique<CompressedFile>(std::move(file), path, *codec);
}

void throw_damaged(std::string_view path, const Codec& codec, uint64_t offset,
                   std::string_view reason) {
  throw Error(
      fmt::format("Cannot read {} as {} near offset {}: {}. Replace it with a good copy, or rename "
                  "it if it is not {} data",
                  path, codec.name, offset, reason, codec.name));
}

}  // namespace tusk
