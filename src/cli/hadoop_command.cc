#include "cli/hadoop_command.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/errors.h"
#include "base/process.h"
#include "cli/fs_command.h"
#include "fs/path.h"
#include "tusk/error.h"

namespace tusk::cli {
namespace {

/// A new start, so that the command line which failures and the history show can be run again.
[[noreturn]] void become_streaming(std::vector<std::string> words) {
  // Tools read the log through a terminal of their own, and expect Hadoop's lines of progress.
  ::setenv("TERM", "dumb", 1);
  words.insert(words.begin(), {own_path(), "streaming"});
  become_program(words[0], words);
}

}  // namespace

int run_as_hadoop(std::vector<std::string> words) {
  if (words.size() >= 2 && words[0] == "--config") {
    ::setenv("HADOOP_CONF_DIR", words[1].c_str(), 1);
    words.erase(words.begin(), words.begin() + 2);
  }
  const std::string command = words.empty() ? "" : words[0];
  if (command == "version") {
    // Tools choose their flags by the first line.
    fmt::print("Hadoop 3.4.2\nThis is Tusk, which behaves as that version does.\n");
    return 0;
  }
  if (command == "fs") return run_fs({words.begin() + 1, words.end()});
  if (command != "jar" || words.size() < 2) {
    throw Error("this stand-in for hadoop has only: version, fs ..., jar hadoop-streaming.jar ...");
  }
  if (base_name("/" + words[1]).find("streaming") == std::string_view::npos) {
    throw Error(fmt::format("{} is not named as a Streaming jar is, and Tusk runs no other jar",
                            quote(words[1])));
  }
  become_streaming({words.begin() + 2, words.end()});
}

}  // namespace tusk::cli
