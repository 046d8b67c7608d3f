#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tusk/configuration.h"
#include "tusk/dataset.h"
#include "tusk/detail/checks.h"
#include "tusk/detail/compile.h"
#include "tusk/detail/input_spec.h"
#include "tusk/formats.h"

namespace tusk {
namespace detail {

/// What a job says besides its stages.
struct JobSpec {
  Configuration settings;
  std::vector<InputSpec> inputs;
  std::string output;
  std::vector<Dataset> datasets;  ///< Kept alive for as long as the job may read them.
};

template <class Format>
void configure_input(Configuration& conf, const Format& format) {
  if constexpr (std::derived_from<Format, InputFormat>) {
    conf.set("mapreduce.job.inputformat.class", input_format_name<Format>());
  } else if constexpr (requires { format.configure(conf); }) {
    format.configure(conf);
  } else {
    static_assert(kAlwaysFalse<Format>,
                  "an input's format is one from tusk/formats.h, such as tusk::Csv, or a "
                  "tusk::InputFormat");
  }
}

inline constexpr std::string_view kSequenceFileOutput =
    "org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat";

}  // namespace detail

/// Describes a job. Each call returns a new description and leaves this one as it is, so calls are
/// chained, in any order:
///
///     tusk::Job("word count").map<Tokenize>().reduce<tusk::Sum>().reducers(3)
template <class Stages>
class [[nodiscard]] JobOf {
 public:
  /// `name` is what the history and the cluster show.
  explicit JobOf(std::string_view name) { spec_.settings.set("mapreduce.job.name", name); }

  /// The Mapper. Without one, each line is written under its offset.
  template <class Mapper>
  auto map() const {
    return JobOf<typename Stages::template WithMap<Mapper>>(spec_);
  }

  /// A Reducer or a fold that shrinks map output before it is sorted.
  template <class Combiner>
  auto combine() const {
    return JobOf<typename Stages::template WithCombine<Combiner>>(spec_);
  }

  /// A Reducer or a fold. Without one, records are written as they come, fully combined.
  template <class Reducer>
  auto reduce() const {
    return JobOf<typename Stages::template WithReduce<Reducer>>(spec_);
  }

  /// The Partitioner. Without one, a key goes by its hash, as in Hadoop.
  template <class Partitioner>
  auto partition() const {
    return JobOf<typename Stages::template WithPartition<Partitioner>>(spec_);
  }

  /// Replaces the key's own order. `Less()(a, b)` says whether key a comes before key b.
  template <class Less>
  auto sort_by() const {
    return JobOf<typename Stages::template WithSort<Less>>(spec_);
  }

  /// Reverses the key's own order.
  auto sort_descending() const { return sort_by<detail::Reversed>(); }

  /// Secondary sort: keys that agree in the first kFields fields of their order meet in one
  /// partition and one call of `reduce`, sorted by the remaining fields.
  template <size_t kFields = 1>
  auto group_by_first() const {
    static_assert(kFields > 0, "group_by_first<N>() needs at least one field");
    return group_by<detail::FirstFields<kFields>>();
  }

  /// Neighbouring keys for which `Same()(a, b)` holds meet in one call of `reduce`.
  template <class Same>
  auto group_by() const {
    return JobOf<typename Stages::template WithGroup<Same>>(spec_);
  }

  /// Partitions by ranges of keys, so that the part files are sorted one after another. Tusk picks
  /// the ranges by first running the mapper on a sample of the input.
  JobOf total_order() const { return set("tusk.partition.total.order", true); }

  /// The number of reducers, and so of part files. The default is 1.
  JobOf reducers(int count) const { return set("mapreduce.job.reduces", count); }

  /// No reducers: each mapper's output goes unsorted to a part file of its own.
  JobOf map_only() const { return reducers(0); }

  /// Any other setting: text, a number or a bool. A `-D` on the command line beats it.
  template <class Value>
  JobOf set(std::string_view key, const Value& value) const {
    JobOf job = *this;
    job.spec_.settings.set(key, value);
    return job;
  }

  /// The format of the input: one from formats.h, or the user's InputFormat.
  template <class Format>
  JobOf read(const Format& format = {}) const {
    JobOf job = *this;
    detail::configure_input(job.spec_.settings, format);
    return job;
  }

  /// Adds a file, a directory, a glob or a comma list of those.
  JobOf input(std::string paths) const {
    JobOf job = *this;
    job.spec_.inputs.push_back({std::move(paths)});
    return job;
  }

  /// Adds each of them.
  JobOf input(const std::vector<std::string>& paths) const {
    JobOf job = *this;
    for (const std::string& path : paths) job.spec_.inputs.push_back({path});
    return job;
  }

  /// Adds what an earlier job computed, for a PairMapper. No setting changes its format.
  JobOf input(const Dataset& dataset) const {
    JobOf job = input(dataset.path());
    job.spec_.inputs.back().is_dataset = true;
    job.spec_.datasets.push_back(dataset);
    return job;
  }

  /// Adds any of those with a mapper of its own, and perhaps a format. All of a job's mappers
  /// write the same types, and the values of a key arrive in the order of these calls.
  template <class Mapper, class Paths, class... Format>
  auto input(const Paths& paths, const Format&... format) const {
    JobOf<typename Stages::template WithInputMapper<Mapper>> job(input(paths).spec_);
    for (size_t i = spec_.inputs.size(); i < job.spec_.inputs.size(); ++i) {
      job.spec_.inputs[i].mapper = Stages::InputMappers::kSize + 1;
      (detail::configure_input(job.spec_.inputs[i].settings, format), ...);
    }
    return job;
  }

  /// In place of files, gives a RowMapper of int64_t the numbers from 0 up to `count` - 1.
  JobOf generate(int64_t count) const {
    return set("mapreduce.job.inputformat.class", "tusk.Numbers")
        .set("tusk.input.numbers", count)
        .input("");
  }

  /// The format of the output: SequenceFiles, RawBytes or the user's OutputFormat. Without one,
  /// lines.
  template <class Format>
  auto write() const {
    std::string_view name = "tusk.Custom";
    if (std::same_as<Format, SequenceFiles>) name = detail::kSequenceFileOutput;
    if (std::same_as<Format, RawBytes>) name = "tusk.RawBytes";
    return JobOf<typename Stages::template WithWrite<Format>>(
        set("mapreduce.job.outputformat.class", name).spec_);
  }

  /// Compresses the output: "gzip", "deflate", "bzip2", "zstd", "snappy", "lz4" or a codec's class.
  JobOf compress(std::string_view codec) const {
    return set("mapreduce.output.fileoutputformat.compress", true)
        .set("mapreduce.output.fileoutputformat.compress.codec", codec);
  }

  /// A task that writes no record makes no part file.
  JobOf lazy_output() const { return set("tusk.output.lazy", true); }

  /// The directory to create. It must not exist, unless `--overwrite` is given.
  JobOf output(std::string path) const {
    JobOf job = *this;
    job.spec_.output = std::move(path);
    return job;
  }

  /// What the calls so far have set.
  const Configuration& settings() const { return spec_.settings; }

 private:
  template <class>
  friend class JobOf;
  friend class Driver;

  explicit JobOf(detail::JobSpec spec) : spec_(std::move(spec)) {}

  detail::JobSpec spec_;
};

/// Where every description starts. It is not a template whose arguments are deduced, because inside
/// a template GCC would then want `.template map<M>()`.
using Job = JobOf<detail::Stages<>>;

}  // namespace tusk
