#include "codec/codec.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <boost/algorithm/hex.hpp>
#include <numeric>

#include "codec/bzip2_blocks.h"
#include "codec/decompressed_file.h"
#include "support/compression.h"
#include "support/error_of.h"
#include "support/temp_dir.h"
#include "tusk/configuration.h"

namespace tusk {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string unhex(const std::string& digits) { return boost::algorithm::unhex(digits); }

TEST(Codecs, AreFoundByTheLastExtensionAndByClass) {
  EXPECT_EQ(codec_for_path("/a.bz2/b.txt.GZ")->name, "gzip");
  for (const char* path : {"/a.gz/b", "/a.gz.txt", "/agz", "z"}) {
    EXPECT_EQ(codec_for_path(path), nullptr) << path;
  }
  EXPECT_EQ(codec_for_class("org.apache.hadoop.io.compress.DeflateCodec").extension, ".deflate");
  EXPECT_THAT(error_of([] { codec_for_class("x.LzoCodec"); }), HasSubstr("\"x.LzoCodec\" is not"));
}

TEST(Codecs, AreConfiguredOnlyWhenSwitchedOn) {
  Configuration conf;
  conf.set("k", "true");
  EXPECT_EQ(configured_codec(conf, "k")->class_name, kDefaultCodecClass);
  conf.set("k.codec", "lz4");
  EXPECT_EQ(configured_codec(conf, "k")->name, "lz4");
  conf.set("k", "false");
  EXPECT_EQ(configured_codec(conf, "k"), nullptr);
}

TEST(Gzip, HeaderFieldsMaySpanReads) {
  const Codec& gzip = codec_for_class("gzip");
  std::string stream = compressed(gzip, "hello");
  stream[3] = 4 | 8 | 16;  // An extra field, a name and a comment.
  stream.insert(10, unhex("0010") + std::string(4096 + 3000, 'n') + '\0' + "comment" + '\0');
  for (const size_t read_bytes : {1, 1500, 100'000}) {
    EXPECT_EQ(decompressed_in_steps(gzip, stream + stream, read_bytes, 3), "hellohello");
  }
}

TEST(HadoopBlocks, SizesAreNotTrusted) {
  for (const char* name : {"snappy", "lz4"}) {
    const auto error = [&](const std::string& digits) {
      return error_of([&] { decompressed(codec_for_class(name), unhex(digits)); });
    };
    EXPECT_THAT(error("7fffffff7fffffff00"), HasSubstr("impossible size"));
    EXPECT_THAT(error("7fffffff03000000ff"), HasSubstr("ends too early"));
    EXPECT_THAT(error("7fffffff00000005ffffffff07"), HasSubstr("damaged"));
    EXPECT_THAT(error("0000000100000000"), HasSubstr("damaged"));
  }
}

TEST(Bzip2Blocks, PassOverMarksInsideABlock) {
  // A block lists its bytes as a 16-bit map for each range of 16 values. These spell a mark.
  std::string raw;
  for (int value = 0; value < 48; ++value) {
    if ((0x314159265359 >> (47 - value) & 1) != 0) raw += static_cast<char>(value);
  }
  StringFile file(compressed(codec_for_class("bzip2"), raw + raw, raw.size()));
  for (const size_t threads : {1, 4}) {
    Bzip2Blocks from_start(file, 0, file.bytes.size(), threads);
    EXPECT_EQ(from_start.next(), raw);
    EXPECT_EQ(from_start.next(), raw);
    EXPECT_EQ(from_start.next(), std::nullopt);
  }
  Bzip2Blocks from_inside(file, 5, file.bytes.size());
  EXPECT_EQ(from_inside.next(), raw);
  EXPECT_EQ(from_inside.offset(), file.bytes.size() / 2 + 4);
}

class EachCodec : public testing::TestWithParam<const char*> {
 protected:
  bool has_checksum() const { return codec_.name != "snappy" && codec_.name != "lz4"; }

  std::unique_ptr<DecompressedFile> open(std::string_view bytes) {
    return open_decompressed(systems_, dir_.write("f" + std::string(codec_.extension), bytes));
  }

  const Codec& codec_ = codec_for_class(GetParam());
  TempDir dir_;
  FileSystems systems_{Configuration()};
};

INSTANTIATE_TEST_SUITE_P(, EachCodec, testing::ValuesIn(kCodecNames),
                         [](const auto& info) { return info.param; });

TEST_P(EachCodec, ConcatenatedStreamsAreReadWholeInAnySteps) {
  std::string bytes(256, '\0');
  std::iota(bytes.begin(), bytes.end(), '\0');
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): to be repeatable.
  const auto compressor = codec_.make_compressor();
  for (int round = 0; round < 100; ++round) {
    std::string raw;
    detail::Buffer streams;
    for (size_t left = 1 + random() % 5; left > 0; --left) {
      const size_t size = random() % (size_t{1} << random() % 13);
      const std::string part = random_text(size, bytes.substr(random() % 2 * 253), random());
      const size_t start = streams.size();
      compressor->compress(part, streams);
      ASSERT_EQ(streams.view().substr(start), compressed(codec_, part)) << "depends on the past";
      raw += part;
    }
    ASSERT_EQ(decompressed(codec_, streams.view()), raw);
    ASSERT_EQ(decompressed_in_steps(codec_, std::string(streams.view()), 1 + random() % 40,
                                    1 + random() % 400),
              raw);
  }
}

TEST_P(EachCodec, StopsAtTheLimitAndIsUsableAfterwards) {
  const std::string stream = compressed(codec_, std::string(300'000, 'x'));
  const auto decompressor = codec_.make_decompressor();
  detail::Buffer out;
  EXPECT_THAT(error_of([&] { decompressor->decompress(stream, out, 299'999); }),
              HasSubstr("more than 299999"));
  out.clear();
  decompressor->decompress(stream, out, 300'000);
  EXPECT_EQ(out.size(), 300'000);
}

TEST_P(EachCodec, TruncationAndTrailingGarbageFail) {
  const std::string stream = compressed(codec_, random_text(300, "abc\n"));
  for (size_t size = 1; size < stream.size(); ++size) {
    EXPECT_THROW(decompressed(codec_, stream.substr(0, size)), CodecError) << size;
    EXPECT_THROW(decompressed(codec_, stream + stream.substr(0, size)), CodecError) << size;
  }
  EXPECT_THROW(decompressed(codec_, stream + "not a stream at all"), CodecError);
  EXPECT_THROW(decompressed(codec_, stream + '\0'), CodecError);
  EXPECT_EQ(error_of([&] { decompressed(codec_, ""); }) != "no error", has_checksum());
}

TEST_P(EachCodec, AFlippedBitFailsOrIsHarmless) {
  const std::string raw = random_text(200, "abc\n");
  const std::string stream = compressed(codec_, raw, 100);
  for (size_t bit = 0; bit < 8 * stream.size(); ++bit) {
    std::string damaged = stream;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    std::string result = raw;
    error_of([&] { result = decompressed(codec_, damaged); });
    // Without a checksum only the length is sure.
    EXPECT_TRUE(has_checksum() ? result == raw : result.size() == raw.size()) << bit;
  }
}

TEST_P(EachCodec, AFileIsReadAheadAndItsDamageIsNamed) {
  const std::string part = random_text(100'003, "ab cd\n");
  const std::string stream = compressed(codec_, part);
  std::string raw;
  std::string stored;
  for (int i = 0; i < 26; ++i) {
    raw += part;
    stored += stream;
  }
  std::string text(raw.size() + 1, '\0');
  auto file = open(stored);
  EXPECT_EQ(file->read(0, text.data(), 4), 4);
  EXPECT_LT(file->stored_bytes_read(), stored.size() / 2);
  EXPECT_EQ(file->read(0, text.data(), text.size()), raw.size());
  EXPECT_TRUE(text.starts_with(raw));
  EXPECT_EQ(file->stored_bytes_read(), stored.size());
  EXPECT_THAT(error_of([&] { file->read(0, text.data(), 1); }), HasSubstr("only be read forward"));

  file = open(stored);  // Dropped while its thread is busy.
  EXPECT_EQ(file->read(1'200'000, text.data(), 50), 50);
  EXPECT_EQ(text.substr(0, 50), raw.substr(1'200'000, 50));
  file.reset();

  stored.pop_back();
  EXPECT_THAT(error_of([&] { open(stored)->read(0, text.data(), text.size()); }),
              AllOf(HasSubstr(dir_ / "f"), HasSubstr("ends too early")));
}

}  // namespace
}  // namespace tusk
