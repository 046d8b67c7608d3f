#include <zstd.h>

#include <new>
#include <utility>

#include "codec/compressed_input.h"
#include "codec/formats.h"

namespace tusk {
namespace {

size_t check(size_t result) {
  if (ZSTD_isError(result) != 0) throw CodecError(ZSTD_getErrorName(result));
  return result;
}

/// Uses zstd's default level, 3, which is also Hadoop's.
class ZstdCompressor final : public Compressor {
 public:
  ZstdCompressor() {
    if (!context_) throw std::bad_alloc();
    check(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1));
  }

  void compress(std::string_view raw, detail::Buffer& out) override {
    const size_t room = ZSTD_compressBound(raw.size());
    char* const to = out.reserve(room);
    out.commit(to + check(ZSTD_compress2(context_.get(), to, room, raw.data(), raw.size())));
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

/// The library refuses a frame that asks for a window above 128 MiB.
class ZstdDecompressor final : public Decompressor {
 public:
  ZstdDecompressor() {
    if (!context_) context_.reset(ZSTD_createDCtx());
    if (!context_) throw std::bad_alloc();
  }

  ~ZstdDecompressor() override {
    constexpr size_t kMaxSpareBytes = 512 * 1024;
    if (ZSTD_sizeof_DCtx(context_.get()) <= kMaxSpareBytes) spare() = std::move(context_);
  }

 private:
  using Context = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;

  /// Kept for the next file. Making one asks the CPU for its features, and in a virtual machine
  /// that takes as long as reading a small file.
  static Context& spare() {
    thread_local Context context(nullptr, ZSTD_freeDCtx);
    return context;
  }

  void begin_stream(CompressedInput& /*input*/) override {
    check(ZSTD_DCtx_reset(context_.get(), ZSTD_reset_session_only));
  }

  Step step(CompressedInput& input, char* out, size_t size) override {
    const std::string_view bytes = input.peek();
    ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
    ZSTD_outBuffer to{out, size, 0};
    const bool ended = check(ZSTD_decompressStream(context_.get(), &to, &from)) == 0;
    input.skip(from.pos);
    return {to.pos, ended};
  }

  Context context_ = std::move(spare());
};

}  // namespace

std::unique_ptr<Compressor> make_zstd_compressor() { return std::make_unique<ZstdCompressor>(); }

std::unique_ptr<Decompressor> make_zstd_decompressor() {
  return std::make_unique<ZstdDecompressor>();
}

}  // namespace tusk
