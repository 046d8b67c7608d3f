#include "support/sequence_files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "format/sequence_file/encoder.h"
#include "format/sequence_file/text_reader.h"
#include "format/split_format.h"
#include "support/error_of.h"
#include "support/temp_dir.h"
#include "tusk/writables.h"

namespace tusk {
namespace {

using detail::java_class;
using testing::AllOf;
using testing::HasSubstr;
using namespace std::string_literals;

std::string encode(const Pairs& pairs, const std::string& type = "NONE",
                   const std::string& codec = "gzip", int block_size = 100) {
  Configuration conf;
  conf.set("mapreduce.output.fileoutputformat.compress", true);
  conf.set("mapreduce.output.fileoutputformat.compress.type", type);
  conf.set("mapreduce.output.fileoutputformat.compress.codec", codec);
  conf.set("io.seqfile.compress.blocksize", block_size);
  return encode_pairs(
      *make_sequence_file_encoder(conf, java_class<std::string>(), java_class<int>()), pairs);
}

Pairs random_pairs(size_t count, size_t longest) {
  std::mt19937 random(count);
  const auto field = [&] {
    std::string bytes(random() % (longest + 1), '\xff');
    for (size_t i = 0; i < bytes.size(); i += 1 + random() % 9) {
      bytes[i] = static_cast<char>(random());
    }
    return bytes;
  };
  Pairs pairs;
  while (pairs.size() < count) pairs.push_back({field(), field()});
  return pairs;
}

class SequenceFileTest : public testing::Test {
 protected:
  PairReading read(std::string_view file, uint64_t split_size = 1 << 30) {
    return read_pairs(reader_, file, split_size);
  }
  std::string error(std::string_view file, uint64_t split_size = 1 << 30) {
    return error_of([&] { read(file, split_size); });
  }

  SequenceReader reader_;
};

TEST_F(SequenceFileTest, KeepsRecordsUnderEveryCodec) {
  for (const char* codec : {"gzip", "deflate", "bzip2", "zstd", "snappy", "lz4"}) {
    for (const char* type : {"RECORD", "BLOCK"}) {
      for (const Pairs& pairs : {Pairs(), Pairs(3), random_pairs(20, 40)}) {
        EXPECT_EQ(read(encode(pairs, type, codec)).pairs, pairs) << type << codec;
      }
    }
  }
}

TEST_F(SequenceFileTest, EverySplitSizeGivesTheSameRecords) {
  const Pairs pairs = random_pairs(30, 12);
  std::string marked = encode({});
  const std::string mark = "\xff\xff\xff\xff" + marked.substr(marked.size() - 16);
  const size_t header_size = marked.size();
  for (const auto& pair : pairs) {
    marked += encode({pair}).substr(header_size) + (pair.first.size() % 2 == 0 ? mark : "");
  }
  for (const std::string& file : {marked, marked + mark, encode(pairs, "BLOCK", "lz4")}) {
    const PairReading whole = read(file);
    ASSERT_EQ(whole.pairs, pairs);
    for (uint64_t size = 1; size <= file.size(); ++size) ASSERT_EQ(read(file, size), whole) << size;
  }
}

TEST_F(SequenceFileTest, ReadsAcrossBuffersAndBatches) {
  for (const char* type : {"NONE", "RECORD", "BLOCK"}) {
    for (const Pairs& pairs : {random_pairs(20'000, 20), random_pairs(4, 700'000)}) {
      const std::string file = encode(pairs, type, "snappy", 200'000);
      const PairReading whole = read(file);
      EXPECT_TRUE(whole.pairs == pairs) << type;
      EXPECT_EQ(whole.bytes, file.size());
      EXPECT_EQ(std::ranges::adjacent_find(whole.offsets, std::greater_equal()),
                whole.offsets.end());
      EXPECT_TRUE(read(file, 50'001) == whole) << type;
    }
  }
}

TEST_F(SequenceFileTest, GivesFieldsInAnyOrder) {
  const std::string bytes = encode({{"a", "1"}, {"b", "2"}});
  MemoryFile file(bytes);
  reader_.reset(file, {"/f", 0, bytes.size()});
  const auto batch = reader_.next();
  EXPECT_EQ(reader_.fields(batch[1])[1], "2");
  EXPECT_EQ(reader_.fields(batch[1])[0], "b");
  EXPECT_EQ(reader_.fields(batch[0])[1], "1");
}

TEST_F(SequenceFileTest, FailsIfCutAnywhereButBetweenRecords) {
  const Pairs pairs = random_pairs(6, 10);
  for (const char* type : {"NONE", "RECORD", "BLOCK"}) {
    std::set<size_t> whole_sizes;
    for (auto end = pairs.begin(); end != pairs.end(); ++end) {
      whole_sizes.insert(encode({pairs.begin(), end}, type, "lz4", 1).size());
    }
    const std::string file = encode(pairs, type, "lz4", 1);
    for (size_t size = 0; size < file.size(); ++size) {
      if (whole_sizes.contains(size)) continue;
      for (const uint64_t split_size : {7, 1000}) {
        ASSERT_THAT(error(file.substr(0, size), split_size), HasSubstr("/f at byte")) << size;
      }
    }
  }
}

TEST_F(SequenceFileTest, NamesDamage) {
  const std::string header = encode({});
  EXPECT_THAT(error("hello"), HasSubstr("not a SequenceFile"));
  EXPECT_THAT(error("SEQ\4"), HasSubstr("version 4"));
  EXPECT_THAT(error(header + bytes_of(std::pair(INT32_MAX, 0))), HasSubstr("ends too soon"));
  EXPECT_THAT(error(header + bytes_of(std::pair(-2, 0))), HasSubstr("-2 as a length"));
  EXPECT_THAT(error(header + bytes_of(std::tuple(4, 5, 0))), HasSubstr("key is longer"));
  EXPECT_THAT(error(header + std::string(20, '\xff')), HasSubstr("sync mark is wrong"));

  std::string blocks = encode({{"a", "b"}, {"c", "d"}}, "BLOCK");
  char& count = blocks[encode({}, "BLOCK").size() + 20];
  for (count = 0; count < 2; ++count) EXPECT_THAT(error(blocks), HasSubstr("holds more"));
  count = 3;
  EXPECT_THAT(error(blocks), HasSubstr("holds less"));
}

TEST_F(SequenceFileTest, NeverSplitsInsideARecordThatHoldsTheMark) {
  const std::string header = encode({});
  const std::string inner = encode({{"ghost", ""}}).substr(header.size());
  const Pairs pairs{{"k", "\xff\xff\xff\xff" + header.substr(header.size() - 16) + inner}};
  EXPECT_EQ(read(encode(pairs)).pairs, pairs);
  EXPECT_THAT(error(encode(pairs), header.size()), HasSubstr("cannot be split"));
}

TEST(SequenceFormat, ChecksClassesAndReadsMapFilesWhateverTheirNames) {
  const TempDir dir;
  const Configuration conf;
  FileSystems systems(conf);
  const std::string data = dir.write("part-r-00000/data", encode({}));
  dir.write("part-r-00000/index", "");
  const std::string big = dir.write("z.gz", encode(random_pairs(300, 1000)));
  InputSet set{.paths = {dir.path()}, .shape = {detail::RecordShape::kPair, 2}};
  set.conf.set(kSplitMaxSizeKey, 1);
  const std::vector<Split> splits = plan_input({&set, 1}, systems).splits;
  ASSERT_GT(splits.size(), 2);
  EXPECT_EQ(splits[0].path, data);
  EXPECT_EQ(splits[1].length, 102'400);

  const auto open = [&] { make_split_format(systems, conf, set.shape)->open(splits[1]); };
  EXPECT_EQ(error_of(open), "no error");
  set.shape.value_class = java_class<int64_t>();
  EXPECT_THAT(error_of(open), AllOf(HasSubstr(big), HasSubstr("IntWritable"),
                                    HasSubstr("LongWritable"), HasSubstr("as int32_t")));
  EXPECT_THAT(error_of([] { encode({}, "block"); }), HasSubstr("NONE, RECORD or BLOCK"));
}

std::string text_of(std::string_view name, std::string_view bytes, const Configuration& conf = {}) {
  detail::Buffer out;
  WritableText(conf, name).print(bytes, out);
  return std::string(out.view());
}

TEST(WritableText, PrintsTusksClassesAsTextOutputDoes) {
  using Inner = std::tuple<char, Nothing, std::set<uint8_t>>;
  const std::tuple value{std::pair(Utf("é"), nothing), std::vector{1.5, 2.0}, UINT64_MAX,
                         std::map<std::string, Inner>{{"k", {'c', {}, {1, 200}}}}};
  EXPECT_EQ(text_of(java_class<std::remove_const_t<decltype(value)>>(), bytes_of(value)),
            to_text(value));
}

TEST(WritableText, PrintsMapsInMaps) {
  const MapWritable<Bytes, MapWritable<int16_t, VInt>> maps{{"a", {{1, 300}, {2, 0}}}, {"bc", {}}};
  EXPECT_EQ(text_of("MapWritable", bytes_of(maps)), "{61={1=300, 2=0}, 62 63={}}");
}

TEST(WritableText, PrintsUnknownClassesAsHexUnlessDescribed) {
  EXPECT_EQ(text_of("tusk.Record<Text,a.B>", "\1a\xfe"), "01 61 fe");
  EXPECT_EQ(text_of("tusk.List<NullWritable>", "\x7f\0\0\0"s), "7f 00 00 00");
  Configuration conf;
  conf.set("tusk.writable.a.B", "ByteWritable");
  conf.set("tusk.writable.a.Loop", "tusk.List<a.Loop>");
  EXPECT_EQ(text_of("tusk.Record<Text,a.B>", "\1a\xfe", conf), "a\t-2");
  EXPECT_EQ(text_of("a.Loop", "\0\0\0\1\0\0\0\0"s, conf), "[]");
}

TEST(WritableText, NamesTheFileOfAValueThatIsNotOfItsClass) {
  SequenceTextReader reader({});
  EXPECT_EQ(read_pairs(reader, encode({{"\3a\tb", bytes_of(7)}})).pairs, (Pairs{{"a\tb", "7"}}));
  for (const char* value : {"123", "12345"}) {
    EXPECT_THAT(error_of([&] { read_pairs(reader, encode({{"\1a", value}})); }),
                AllOf(HasSubstr("/f at byte 85"), HasSubstr("IntWritable")));
  }
}

}  // namespace
}  // namespace tusk
