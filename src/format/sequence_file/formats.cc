#include "format/sequence_file/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "format/sequence_file/reader.h"
#include "format/sequence_file/text_reader.h"
#include "tusk/detail/java_class.h"
#include "tusk/error.h"
#include "tusk/formats.h"

namespace tusk {
namespace {

/// How a mapper declares a key or value of the class `name`.
std::string declaration_of(std::string_view name) {
  constexpr auto kTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"BooleanWritable", "bool"},
      {"ByteWritable", "int8_t"},
      {"BytesWritable", "tusk::Bytes"},
      {"DoubleWritable", "double"},
      {"FloatWritable", "float"},
      {"IntWritable", "int32_t"},
      {"LongWritable", "int64_t"},
      {"MapWritable", "tusk::MapWritable<K, V>"},
      {"NullWritable", "tusk::Nothing"},
      {"ShortWritable", "int16_t"},
      {"Text", "std::string"},
      {"UTF8", "tusk::Utf"},
      {"VIntWritable", "tusk::VInt"},
      {"VLongWritable", "tusk::VLong"},
  });
  for (const auto& [writable, type] : kTypes) {
    if (name == fmt::format("{}{}", detail::kWritablePackage, writable)) return std::string(type);
  }
  if (name.starts_with("tusk.")) return "the type that the job which wrote the file used";
  return fmt::format(
      "a struct with `static constexpr auto java_class = {};` and the fields that the class "
      "writes, in their order",
      quote(name));
}

void check_class(const std::string& path, std::string_view role, std::string_view found,
                 std::string_view wanted) {
  if (wanted.empty() || found == wanted) return;
  constexpr size_t kShown = 2000;
  throw Error(fmt::format(
      "The {0}s of the SequenceFile {1} are {2}, but the mapper takes {3}; declare its input {0} "
      "as {4}",
      role, path, quote(found, kShown), quote(wanted, kShown), declaration_of(found)));
}

/// Splits and opens files whatever their extension.
class SequenceFormatBase : public SplitFormat {
 public:
  explicit SequenceFormatBase(FileSystems& file_systems) : file_systems_(file_systems) {}

  void cut(const FileStatus& file, uint64_t size, std::vector<Split>& splits) override {
    cut_evenly(file, std::max<uint64_t>(size, SequenceHeader::kMarkInterval), splits);
  }
  bool starts_anywhere() const override { return true; }
  bool reads_sequence_files() const override { return true; }

 protected:
  InputFile& open_file(const Split& split) {
    file_ = file_systems_.of(split.path).open(split.path);
    return *file_;
  }

 private:
  FileSystems& file_systems_;
  std::unique_ptr<InputFile> file_;
};

class SequenceFormat final : public SequenceFormatBase {
 public:
  SequenceFormat(FileSystems& file_systems, detail::RecordShape shape)
      : SequenceFormatBase(file_systems), shape_(std::move(shape)) {}

  RecordReader& open(const Split& split) override {
    reader_.reset(open_file(split), split);
    check_class(split.path, "key", reader_.header().key_class, shape_.key_class);
    check_class(split.path, "value", reader_.header().value_class, shape_.value_class);
    return reader_;
  }
  bool binary() const override { return true; }

 private:
  const detail::RecordShape shape_;
  SequenceReader reader_;
};

class SequenceTextFormat final : public SequenceFormatBase {
 public:
  SequenceTextFormat(FileSystems& file_systems, const Configuration& conf)
      : SequenceFormatBase(file_systems), reader_(conf) {}

  RecordReader& open(const Split& split) override {
    reader_.reset(open_file(split), split);
    return reader_;
  }

 private:
  SequenceTextReader reader_;
};

}  // namespace

void SequenceFiles::configure(Configuration& conf) const {
  conf.set(kInputFormatKey, "org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat");
}

std::unique_ptr<SplitFormat> make_sequence_format(FileSystems& file_systems,
                                                  const Configuration& /*conf*/,
                                                  const detail::RecordShape& shape) {
  return std::make_unique<SequenceFormat>(file_systems, shape);
}

std::unique_ptr<SplitFormat> make_sequence_text_format(FileSystems& file_systems,
                                                       const Configuration& conf,
                                                       const detail::RecordShape& /*shape*/) {
  return std::make_unique<SequenceTextFormat>(file_systems, conf);
}

}  // namespace tusk
