#include "conf/known_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/errors.h"
#include "base/log.h"
#include "base/suggest.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr auto kSettings = std::to_array<KnownSetting>({
    {"tusk.api.old", "false", "Whether splits and part files are as in the old Hadoop API"},
    {"tusk.hadoop.connect.seconds", "20", "How long to wait for a cluster's first answer"},
    {"tusk.input.csv.columns", "", "The columns to read, by their names in the header row"},
    {"tusk.input.csv.quotes", "true", "Whether double quotes enclose fields"},
    {"tusk.input.csv.row.max", "2m", "The longest CSV row"},
    {"tusk.input.csv.separator", ",", "What separates the fields of a row"},
    {"tusk.input.encoding", "", "A charset from `iconv -l`, to convert the input from"},
    {"tusk.input.header.lines", "0", "Lines to skip at the start of each file"},
    {"tusk.input.numbers", "", "How many numbers the tusk.Numbers format delivers"},
    {"tusk.input.record.max", "1g", "The longest record"},
    {"tusk.memory", "half of the machine's", "Memory for all workers together, at least 4m"},
    {"tusk.output.is.dataset", "false", "Set by Tusk: whether the output is a dataset"},
    {"tusk.output.lazy", "false", "Whether to leave out empty part files"},
    {"tusk.partition.cuts", "", "Set by Tusk: the sampled keys of a total order"},
    {"tusk.partition.total.order", "false", "Whether keys are in one order across part files"},
    {"tusk.shuffle.buffer", "from tusk.memory",
     "The most memory in which a worker sorts and merges"},
    {"tusk.shuffle.fanin", "from tusk.memory", "The most sorted runs to merge at once"},
    {"tusk.shuffle.range", "2m", "Map output that a worker reduces as one piece"},
    {"tusk.shuffle.resident", "from tusk.memory",
     "The most map output that a worker keeps in memory"},
    {"tusk.skip.records", "0", "How many bad records the whole job may skip"},
    {"tusk.source.", "", "Set by Tusk: the settings of each of a job's inputs"},
    {"tusk.spill.dir", "beside the output", "Where map output goes when memory is full"},
    {"tusk.streaming.", "", "Set by Tusk: the commands and variables of a Streaming job"},
    {"tusk.task.", "", "Set by Tusk: a task's cores, and on YARN its job and side files"},
    {"tusk.temp.dir", "beside the output", "Where a driver keeps its datasets"},
    {"tusk.workers", "one per core", "Processes to run at once"},
    {"tusk.writable.", "", "Followed by a Java class: a known class with the same bytes"},
});

/// Those of Hadoop's that docs/settings.md lists.
constexpr auto kHadoopSettings = std::to_array<std::string_view>({
    "fixedlengthinputformat.record.length",
    "fs.defaultFS",
    "fs.trash.interval",
    "hadoop.security.sensitive-config-keys",
    "io.seqfile.compress.blocksize",
    "mapreduce.fileoutputcommitter.marksuccessfuljobs",
    "mapreduce.framework.name",
    "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs",
    "mapreduce.input.fileinputformat.input.dir.recursive",
    "mapreduce.input.fileinputformat.inputdir",
    "mapreduce.input.fileinputformat.split.maxsize",
    "mapreduce.input.fileinputformat.split.minsize",
    "mapreduce.input.keyvaluelinerecordreader.key.value.separator",
    "mapreduce.input.lineinputformat.linespermap",
    "mapreduce.input.linerecordreader.line.maxlength",
    "mapreduce.job.counters.max",
    "mapreduce.job.inputformat.class",
    "mapreduce.job.maps",
    "mapreduce.job.name",
    "mapreduce.job.outputformat.class",
    "mapreduce.job.reduces",
    "mapreduce.job.ubertask.enable",
    "mapreduce.map.output.compress",
    "mapreduce.map.output.compress.codec",
    "mapreduce.output.basename",
    "mapreduce.output.fileoutputformat.compress",
    "mapreduce.output.fileoutputformat.compress.codec",
    "mapreduce.output.fileoutputformat.compress.type",
    "mapreduce.output.fileoutputformat.outputdir",
    "mapreduce.output.lazyoutputformat.outputformat",
    "mapreduce.output.textoutputformat.separator",
    "mapreduce.task.timeout",
    "textinputformat.record.delimiter",
    "tmparchives",
    "tmpfiles",
    "yarn.resourcemanager.address",
});

void warn_once(const std::string& name, const std::string& complaint) {
  static std::set<std::string> warned;
  if (warned.insert(name).second) log_warning("conf.Configuration", complaint);
}

/// Empty if `name` is known, or is not Tusk's.
std::optional<std::string> complaint_about(const std::string& name) {
  if (!name.starts_with("tusk.")) return std::nullopt;
  std::vector<std::string> spellings;
  for (const KnownSetting& setting : kSettings) {
    const bool is_prefix = setting.name.ends_with('.');
    if (is_prefix ? name.starts_with(setting.name) : name == setting.name) return std::nullopt;
    spellings.emplace_back(setting.name);
    const size_t rest = name.find('.', std::string_view("tusk.").size());
    if (is_prefix && rest != std::string::npos) spellings.back() += name.substr(rest + 1);
  }
  const std::string suggestion =
      did_you_mean(name, std::vector<std::string_view>(spellings.begin(), spellings.end()));
  return fmt::format("unknown setting {}{}", quote(name),
                     suggestion.empty() ? "; `tusk settings` lists them" : suggestion);
}

}  // namespace

std::span<const KnownSetting> known_settings() { return kSettings; }

void refuse_unknown_settings(const Configuration& conf) {
  for (const auto& [name, value] : conf.entries()) {
    if (const auto complaint = complaint_about(name)) throw UsageError(*complaint);
  }
}

void warn_of_unknown_settings(const Configuration& conf) {
  for (const auto& [name, value] : conf.entries()) {
    if (const auto complaint = complaint_about(name)) warn_once(name, *complaint);
  }
}

void warn_of_misspelt_hadoop_settings(const Configuration& conf) {
  for (const auto& [name, value] : conf.entries()) {
    if (std::ranges::find(kHadoopSettings, name) != kHadoopSettings.end()) continue;
    const std::string suggestion = did_you_mean(name, kHadoopSettings, 1);
    if (!suggestion.empty()) warn_once(name, "unknown setting " + quote(name) + suggestion);
  }
}

}  // namespace tusk
