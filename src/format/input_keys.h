// The settings that both a format and its `configure` function know.
#pragma once

#include <string_view>

namespace tusk {

inline constexpr std::string_view kInputFormatKey = "mapreduce.job.inputformat.class";
inline constexpr std::string_view kSplitMinSizeKey =
    "mapreduce.input.fileinputformat.split.minsize";
inline constexpr std::string_view kSplitMaxSizeKey =
    "mapreduce.input.fileinputformat.split.maxsize";
/// If true, splits are cut and part files are named as by Hadoop's `mapred` API.
inline constexpr std::string_view kOldApiKey = "tusk.api.old";
/// Set by the engine: how many cores each map task can use without taking them from another.
inline constexpr std::string_view kMapCoresKey = "tusk.task.cores";
inline constexpr std::string_view kRecordMaxKey = "tusk.input.record.max";
inline constexpr std::string_view kLineMaxLengthKey =
    "mapreduce.input.linerecordreader.line.maxlength";
inline constexpr std::string_view kEncodingKey = "tusk.input.encoding";
inline constexpr std::string_view kDelimiterKey = "textinputformat.record.delimiter";
inline constexpr std::string_view kHeaderLinesKey = "tusk.input.header.lines";
inline constexpr std::string_view kLinesPerMapKey = "mapreduce.input.lineinputformat.linespermap";
inline constexpr std::string_view kRecordLengthKey = "fixedlengthinputformat.record.length";
inline constexpr std::string_view kKeyValueSeparatorKey =
    "mapreduce.input.keyvaluelinerecordreader.key.value.separator";
inline constexpr std::string_view kCsvSeparatorKey = "tusk.input.csv.separator";
inline constexpr std::string_view kCsvColumnsKey = "tusk.input.csv.columns";
inline constexpr std::string_view kCsvQuotesKey = "tusk.input.csv.quotes";

}  // namespace tusk
