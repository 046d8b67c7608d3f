// How a job's files are cut into records. Pass one to Job::read or Job::input:
//
//     job.read(tusk::Csv{.separator = ';', .columns = {"city", "price"}})
//
// Each only makes settings, under Hadoop's names where it has them, so `-D` can choose them too.
// Compressed files are read by their extension.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "tusk/configuration.h"

namespace tusk {

/// For a Mapper, and its default: a record is a line.
struct Lines {
  std::string delimiter{};  ///< Ends a record, in place of LF, CRLF and CR.
  int header_lines = 0;     ///< Skipped at the top of each file.
  /// If not 0, small files share a mapper, and a part file, up to about this many bytes.
  uint64_t combine_up_to = 0;

  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For a Mapper: each gets this many lines.
struct NLines {
  int lines = 1;  ///< A file's last mapper may get fewer.

  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For a Mapper: records of this many bytes.
struct FixedLength {
  int length = 0;  ///< Must be set. A partial record at the end of a file fails the job.

  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For a Mapper: a record is all the bytes of a file.
struct WholeFiles {
  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For a PairMapper: a line is cut at its first separator. Without one, the value is empty.
struct KeyValueText {
  char separator = '\t';  ///< Belongs to neither the key nor the value.
  int header_lines = 0;   ///< Skipped at the top of each file.

  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For a RowMapper, and its default: rows by RFC 4180, so a field in double quotes may hold
/// separators, line ends and doubled quotes. Empty rows are skipped.
struct Csv {
  char separator = ',';  ///< Between fields.
  int header_lines = 0;  ///< Skipped at the top of each file, above the row that names `columns`.
  /// For each field of the mapper's row, its column's name in each file's header row. Without
  /// names there is no header row, and the columns are the fields.
  std::vector<std::string> columns{};
  bool quotes = true;  ///< If false, a double quote is a character like any other.

  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For a PairMapper, and its default; also for Job::write. Hadoop's binary files of Writables.
struct SequenceFiles {
  /// Makes the settings that choose this format.
  void configure(Configuration& conf) const;
};

/// For Job::write: the text of keys and values back to back, with no separator and no line end.
struct RawBytes {};

/// Derive from this to read another kind of file: `job.read<Fasta>()`. Each file gets a new one,
/// and is read whole by one Mapper.
class InputFormat {
 public:
  virtual ~InputFormat() = default;

  /// Runs before the file's first record.
  virtual void setup(const Configuration& /*conf*/) {}

  /// Reads the next record from the file's decompressed bytes. False at the end.
  virtual bool next(std::istream& in, std::string& record) = 0;
};

namespace detail {

/// Makes a user's format available under a name for `mapreduce.job.inputformat.class`. Runs before
/// `main`. The caller of `make` owns its result.
bool register_input_format(const char* name, InputFormat* (*make)());

}  // namespace detail
}  // namespace tusk
