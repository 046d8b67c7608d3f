#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "format/input_keys.h"
#include "format/text_encoder.h"
#include "format/text_input.h"
#include "support/compression.h"
#include "support/error_of.h"
#include "support/temp_dir.h"

namespace tusk {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

class CompressedText : public testing::Test {
 protected:
  void write(std::string_view extension, std::string_view bytes) {
    path_ = dir_.write(std::to_string(++files_) + std::string(extension), bytes);
    size_ = bytes.size();
  }

  Lines read(uint64_t split_size = 1 << 30) {
    TextInput input(systems_, conf_, 4096);
    Lines lines;
    bytes_ = 0;
    for (uint64_t start = 0; start == 0 || start < size_; start += split_size) {
      RecordReader& reader = input.open({path_, start, std::min(split_size, size_ - start)});
      for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
        for (const auto& [bytes, offset] : batch) {
          EXPECT_EQ(offset == 0, lines.empty());
          lines.emplace_back(bytes);
        }
      }
      bytes_ += reader.bytes_read();
    }
    return lines;
  }

  const Codec& bzip2_ = codec_for_class("bzip2");
  TempDir dir_;
  Configuration conf_;
  FileSystems systems_{conf_};
  std::string path_;
  int files_ = 0;
  uint64_t size_ = 0;
  uint64_t bytes_ = 0;
};

TEST_F(CompressedText, MarksCharsetsAndDelimitersApply) {
  struct Case {
    std::string text, charset, delimiter;
  };
  for (const auto& [text, charset, delimiter] : std::vector<Case>{
           {"\xEF\xBB\xBF\xC3\xA9\r\nb", "", ""},
           {"\xFF\xFE\xE9\0\n\0b\0"s, "", ""},
           {"\xE9<>b<>", "ISO-8859-1", "<>"},
           {"\xE9,,b", "ISO-8859-1", ",,"},
           {"\xE9\nb\n", "ISO-8859-1", ""},
       }) {
    conf_.set("tusk.input.encoding", charset);
    conf_.set("textinputformat.record.delimiter", delimiter);
    for (const char* name : kCodecNames) {
      const Codec& codec = codec_for_class(name);
      write(codec.extension, compressed(codec, text, 1));
      for (const uint64_t split_size : {3, 50, 1000}) {
        EXPECT_THAT(read(split_size), ElementsAre("\xC3\xA9", "b")) << name << split_size;
        EXPECT_EQ(bytes_, size_) << name << split_size;
      }
    }
  }
}

TEST_F(CompressedText, Bzip2GivesTheSameRecordsAtEverySplitSize) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): to be repeatable.
  for (const std::string delimiter : {"", "a", "ab", "aa", "aba", "aabaa"}) {
    conf_.set("textinputformat.record.delimiter", delimiter);
    for (int round = 0; round < 12; ++round) {
      conf_.set(kMapCoresKey, 1 + round % 3);
      const std::string text =
          random_text(random() % 40, delimiter.empty() ? "ab\r\n" : "aab", random());
      write("", text);
      const Lines expected = read();
      write(".bz2", compressed(bzip2_, "") + compressed(bzip2_, text, 1 + random() % 7));
      for (const uint64_t split_size : {7 + random() % 30, 37 + random() % 200, size_}) {
        ASSERT_EQ(read(split_size), expected) << text << " in splits of " << split_size;
        ASSERT_EQ(bytes_, size_);
      }
    }
  }
}

TEST_F(CompressedText, DamageToBzip2NeverLosesRecords) {
  const std::string stored = compressed(bzip2_, "a\nb\nc\nd\ne\n", 4);
  for (size_t i = 0; i < stored.size(); ++i) {
    std::string damaged = stored;
    damaged[i] ^= 0x10;
    write(".bz2", damaged);
    for (const uint64_t split_size : {11, 60, 1000}) {
      conf_.set(kMapCoresKey, split_size == 11 ? 1 : 3);
      Lines lines;
      const std::string error = error_of([&] { lines = read(split_size); });
      if (error == "no error") {
        EXPECT_THAT(lines, ElementsAre("a", "b", "c", "d", "e")) << i;
      } else {
        EXPECT_THAT(error, HasSubstr(path_));
      }
    }
  }
  for (const std::string& bad : {stored.substr(0, stored.size() - 1), stored + "x", ""s, "a\n"s}) {
    write(".bz2", bad);
    EXPECT_THAT(error_of([&] { read(11); }), HasSubstr(path_));
  }
}

TEST(TextEncoder, FollowsTheOutputSettings) {
  Configuration conf;
  conf.set("mapreduce.output.fileoutputformat.compress.codec", "gzip");
  EXPECT_EQ(make_text_encoder(conf), nullptr);
  conf.set("mapred.output.compress", "true");
  const auto encoder = make_text_encoder(conf);
  EXPECT_EQ(encoder->extension(), ".gz");
  detail::Buffer out;
  encoder->header({}, out);
  for (const char* block : {"a\nb", "c\n"}) encoder->encode(block, {}, out);
  EXPECT_EQ(decompressed(codec_for_class("gzip"), out.view()), "a\nbc\n");
}

}  // namespace
}  // namespace tusk
