#include "format/input_listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/join.hpp>
#include <utility>

#include "base/errors.h"
#include "codec/codec.h"
#include "fs/glob.h"
#include "fs/path.h"
#include "tusk/configuration.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr std::string_view kRecursive = "mapreduce.input.fileinputformat.input.dir.recursive";
constexpr std::string_view kIgnoreSubdirectories =
    "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";

bool is_hidden(const FileStatus& file) {
  const std::string_view name = base_name(file.path);
  return name.starts_with('_') || name.starts_with('.');
}

class Lister {
 public:
  Lister(FileSystems& file_systems, const Configuration& configuration, bool sequence_files)
      : file_systems_(file_systems),
        sequence_files_(sequence_files),
        recursive_(configuration.get<bool>(kRecursive, false)),
        ignore_subdirectories_(configuration.get<bool>(kIgnoreSubdirectories, false)) {}

  void add_argument(const std::string& argument) {
    std::vector<std::string_view> patterns = split_patterns(argument);
    // A comma is part of a name if something has that name.
    if (patterns.size() > 1 && matches_something(argument)) patterns = {argument};
    for (const std::string_view pattern : patterns) {
      if (pattern.empty()) {
        errors_.push_back(fmt::format("Input {} holds an empty path", quote(argument)));
      } else {
        collect_error([&] { add_pattern(file_systems_.qualify(pattern)); });
      }
    }
  }

  InputListing finish() {
    if (!errors_.empty()) throw Error(boost::algorithm::join(errors_, "\n"));
    return std::move(listing_);
  }

 private:
  template <class Action>
  void collect_error(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      errors_.emplace_back(error.what());
    }
  }

  bool matches_something(const std::string& argument) {
    try {
      const std::string pattern = file_systems_.qualify(argument);
      return !glob(file_systems_.of(pattern), pattern).empty();
    } catch (const Error&) {
      return false;  // The piece at fault will report it.
    }
  }

  void add_pattern(const std::string& pattern) {
    FileSystem& file_system = file_systems_.of(pattern);
    std::vector<FileStatus> matches = glob(file_system, pattern);
    if (matches.empty()) {
      throw Error(is_pattern(pattern) ? fmt::format("Input Pattern {} matches 0 files", pattern)
                                      : fmt::format("Input path does not exist: {}", pattern));
    }
    if (std::ranges::all_of(matches, is_hidden)) {
      throw Error(fmt::format(
          "Input path is hidden: {}. As in Hadoop, names that start with _ or . are not read; "
          "rename it, or link to it under another name",
          matches.front().path));
    }
    const auto known = listing_.files.size();
    for (FileStatus& match : matches) {
      if (!is_hidden(match)) collect_error([&] { add(file_system, std::move(match), {}); });
    }
    sort_by_path(std::span(listing_.files).subspan(known));
  }

  /// `ancestors` are the resolved directories that were listed on the way to `file`.
  void add(FileSystem& file_system, FileStatus file, const std::vector<std::string>& ancestors) {
    switch (file.type) {
      case FileType::kFile:
        if (!sequence_files_ && is_packed(file.path)) {
          throw Error(
              fmt::format("Input {} is an archive, or compressed in a way that is not supported; "
                          "unpack it first. Files that end in one of .gz, .bz2, .zst, .deflate, "
                          ".snappy and .lz4 can be read",
                          file.path));
        }
        listing_.files.push_back(std::move(file));
        return;
      case FileType::kDirectory:
        if (sequence_files_ && add_map_file(file_system, file.path)) return;
        if (ancestors.empty() || recursive_)
          return add_directory(file_system, file.path, ancestors);
        if (ignore_subdirectories_) return;
        throw Error(fmt::format(
            "Not a file: {}. Set {}=true to read subdirectories, or {}=true to skip them",
            file.path, kRecursive, kIgnoreSubdirectories));
      case FileType::kBrokenLink:
        throw Error(
            fmt::format("Input {} is a broken symbolic link; mend or remove it", file.path));
      case FileType::kOther:
        throw Error(fmt::format(
            "Input {} is a pipe or a device, not a regular file; save its data to a file first",
            file.path));
    }
  }

  /// False unless `directory` holds the files of a MapFile or a BloomMapFile, and no others.
  bool add_map_file(FileSystem& file_system, const std::string& directory) {
    std::vector<FileStatus> entries = file_system.list(directory, "");
    std::erase_if(entries, [](const FileStatus& entry) {
      return is_hidden(entry) || base_name(entry.path) == "bloom";
    });
    if (entries.size() != 2 || entries[0].type != FileType::kFile ||
        base_name(entries[0].path) != "data" || base_name(entries[1].path) != "index") {
      return false;
    }
    listing_.directories.push_back(directory);
    listing_.files.push_back(std::move(entries[0]));
    return true;
  }

  void add_directory(FileSystem& file_system, const std::string& directory,
                     std::vector<std::string> ancestors) {
    std::string resolved = file_system.resolve(directory);
    if (std::ranges::find(ancestors, resolved) != ancestors.end()) {
      throw Error(fmt::format("Input {} leads back to {}, which holds it; remove the link",
                              directory, resolved));
    }
    ancestors.push_back(std::move(resolved));
    listing_.directories.push_back(directory);
    for (FileStatus& entry : file_system.list(directory, "")) {
      if (!is_hidden(entry)) collect_error([&] { add(file_system, std::move(entry), ancestors); });
    }
  }

  FileSystems& file_systems_;
  const bool sequence_files_;
  const bool recursive_;
  const bool ignore_subdirectories_;
  InputListing listing_;
  std::vector<std::string> errors_;
};

}  // namespace

bool is_packed(std::string_view path) {
  static constexpr auto kExtensions = std::to_array<std::string_view>(
      {".7z", ".br", ".bzip2", ".gzip", ".lz", ".lzma", ".lzo", ".lzo_deflate", ".rar", ".sz",
       ".tar", ".tbz", ".tbz2", ".tgz", ".txz", ".tzst", ".xz", ".zip", ".zstd"});
  if (const Codec* codec = codec_for_path(path)) {
    path.remove_suffix(codec->extension.size());
    if (codec_for_path(path) != nullptr) return true;
  }
  return std::ranges::any_of(
      kExtensions, [&](std::string_view extension) { return has_extension(path, extension); });
}

InputListing list_input(const std::vector<std::string>& paths, FileSystems& file_systems,
                        const Configuration& configuration, bool sequence_files) {
  Lister lister(file_systems, configuration, sequence_files);
  for (const std::string& argument : paths) lister.add_argument(argument);
  return lister.finish();
}

}  // namespace tusk
