#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fs/file_systems.h"

namespace tusk {

struct InputListing {
  std::vector<FileStatus> files;  ///< By entry of the list, then by path.
  std::vector<std::string> directories;
};

/// Expands comma lists, globs and directories as Hadoop's FileInputFormat does. Throws one Error
/// that reports all the bad inputs, a line each. For `sequence_files`, see
/// SplitFormat::reads_sequence_files.
InputListing list_input(const std::vector<std::string>& paths, FileSystems& file_systems,
                        const Configuration& configuration, bool sequence_files = false);

/// Whether `path` names an archive, or a compressed file that no codec reads. Hadoop would take its
/// bytes for text.
bool is_packed(std::string_view path);

}  // namespace tusk
