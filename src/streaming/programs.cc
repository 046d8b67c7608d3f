// All Streaming programs share their functions, which read the task's settings. They differ only in
// what the engine must know without calling those: the output's classes, whether there is a
// combiner, whether one partition can be reduced in several pieces, and how to show a key.
#include "streaming/programs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "conf/job_keys.h"
#include "streaming/combiner.h"
#include "streaming/file_pairs.h"
#include "streaming/run_stage.h"
#include "streaming/shuffled_pairs.h"
#include "tusk/error.h"

namespace tusk::streaming {
namespace {

using detail::FileSink;
using detail::InputSource;
using detail::Program;
using detail::RecordShape;
using detail::Task;

enum Mapper : size_t { kOfRecords, kOfPairs };

RecordShape input_shape(size_t mapper) {
  return mapper == kOfPairs ? RecordShape{RecordShape::kPair, 2} : RecordShape{};
}

class MapStage final : public detail::MapStage {
 public:
  MapStage(Task& task, detail::RecordSink& records)
      : task_(task),
        stage_(stage_of(task.conf, Role::kMapper)),
        shuffling_(task.conf, stage_.output_types),
        output_(task, shuffling_, records) {}

  void run(size_t /*mapper*/, InputSource& records) override {
    InputPairs input(task_.conf, stage_, records, true);
    run_stage(task_, stage_, input, output_);
  }

  void finish() override {}

 private:
  Task& task_;
  const Stage stage_;
  const Shuffling shuffling_;
  ShuffleSink output_;
};

std::unique_ptr<detail::MapStage> make_map_stage(Task& task, detail::RecordSink& records,
                                                 size_t /*table_bytes*/) {
  return std::make_unique<MapStage>(task, records);
}

void map_only(Task& task, size_t /*mapper*/, InputSource& records, FileSink& file) {
  const Stage stage = stage_of(task.conf, Role::kMapper);
  InputPairs input(task.conf, stage, records, !is_text(file.layout));
  OutputPairs output(task.status, stage.output_types, file);
  run_stage(task, stage, input, output);
}

void reduce(Task& task, detail::RecordSource& records, FileSink& file) {
  const Stage stage = stage_of(task.conf, Role::kReducer);
  const Shuffling shuffling(task.conf, stage.input_types);
  SortedPairs input(shuffling, records);
  OutputPairs output(task.status, stage.output_types, file);
  run_stage(task, stage, input, output);
}

std::string describe_key(const detail::Record& record) { return std::string(record.key()); }

/// Throws for a record that was cut short, unless its last bytes happen to be a small number.
std::string describe_ordered_key(const detail::Record& record) {
  if (record.value_size < sizeof(uint32_t)) throw Error("the record is incomplete");
  return std::string(Shuffling::after_order(record).key);
}

struct Variant {
  PairTypes types;
  bool combines;
  bool stateless;
  bool has_order_bytes;

  bool operator==(const Variant&) const = default;
};

constexpr auto kVariants = [] {
  using enum FieldType;
  constexpr auto kTypes = std::to_array<PairTypes>(
      {{kText, kText}, {kText, kNull}, {kBytes, kBytes}, {kLong, kText}, {kLong, kBytes}});
  std::array<Variant, 8 * kTypes.size()> variants{};
  for (size_t i = 0; i < variants.size(); ++i) {
    variants.at(i) = {kTypes.at(i / 8), (i & 1) != 0, (i & 2) != 0, (i & 4) != 0};
  }
  return variants;
}();

template <FieldType kType>
std::string class_of() {
  constexpr std::array kNames = {"Text", "BytesWritable", "LongWritable", "NullWritable"};
  return fmt::format("{}{}", detail::kWritablePackage, kNames.at(static_cast<size_t>(kType)));
}

template <size_t kIndex>
const char* name() {
  static const std::string text = fmt::format("tusk streaming {}", kIndex);
  return text.c_str();
}

template <size_t kIndex>
constexpr detail::RecordTypes kOutputTypes{class_of<kVariants[kIndex].types.key>,
                                           class_of<kVariants[kIndex].types.value>, true, nullptr};

template <size_t kIndex>
constexpr Program make_program() {
  Program program{};
  program.name = name<kIndex>;
  program.input_shape = input_shape;
  program.make_map_stage = make_map_stage;
  program.map_only = map_only;
  program.combine = kVariants[kIndex].combines ? combine : nullptr;
  program.reduce = reduce;
  program.describe_key = kVariants[kIndex].has_order_bytes ? describe_ordered_key : describe_key;
  program.map_output = program.reduce_output = &kOutputTypes<kIndex>;
  program.stateless_reduce = kVariants[kIndex].stateless;
  program.has_partitioner = true;
  program.can_partition = true;
  return program;
}

constexpr auto kPrograms = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array{make_program<kIndex>()...};
}(std::make_index_sequence<kVariants.size()>());

[[maybe_unused]] const bool registered = std::ranges::all_of(kPrograms, detail::register_program);

}  // namespace

const Program& program_for(const Configuration& conf) {
  const Stage mapper = stage_of(conf, Role::kMapper);
  Variant variant{mapper.output_types, false, false, false};
  if (conf.get(kReducesKey, 1) != 0) {
    const Shuffling shuffling(conf, mapper.output_types);
    const Stage reducer = stage_of(conf, Role::kReducer);
    variant = {reducer.output_types, stage_of(conf, Role::kCombiner).kind != Stage::kIdentity,
               reducer.kind != Stage::kScript, shuffling.has_order_bytes()};
  }
  return kPrograms.at(std::ranges::find(kVariants, variant) - kVariants.begin());
}

size_t mapper_for(const Configuration& conf) { return reads_pairs(conf) ? kOfPairs : kOfRecords; }

}  // namespace tusk::streaming
