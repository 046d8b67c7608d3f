#include "streaming/command_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/errors.h"
#include "base/process.h"
#include "tusk/error.h"

namespace tusk::streaming {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

std::string find_program(const std::string& name) {
  if (is_file(name)) {
    if (!name.starts_with('/') && !is_program(name)) {
      using enum fs::perms;
      std::error_code reported_by_exec;
      fs::permissions(name, owner_exec | group_exec | others_exec, fs::perm_options::add,
                      reported_by_exec);
    }
    return fs::absolute(name);
  }
  if (auto path = find_on_path(name)) return *path;
  throw Error(fmt::format(
      "there is no program {} in the task's directory or on the PATH. Send a script along with "
      "-files; a Java class of your own cannot run in Tusk",
      quote(name)));
}

/// What follows `#!` on the first line. Empty if the file does not start so.
std::string interpreter_line(const std::string& program) {
  constexpr size_t kLongestLine = 256;  // That the kernel reads.
  std::string start(kLongestLine, '\0');
  start.resize(std::ifstream(program).read(start.data(), kLongestLine).gcount());
  return start.starts_with("#!") ? start.substr(2, start.find('\n') - 2) : "";
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words(1);
  char open_quote = 0;
  for (const char c : command) {
    const bool is_quote = open_quote != 0 ? c == open_quote : c == '\'' || c == '"';
    if (is_quote) open_quote = open_quote != 0 ? '\0' : c;
    if (is_quote || (c == ' ' && open_quote == 0)) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

std::vector<std::string> resolve_command(std::string_view command) {
  std::vector<std::string> words = split_command(command);
  if (words.empty()) throw Error("it names no program");
  words[0] = find_program(words[0]);
  // Through `env`, this would fail later and less clearly.
  const std::string line = interpreter_line(words[0]);
  if (line.ends_with('\r')) {
    throw Error(fmt::format(
        "the first line of {}, {}, ends in a carriage return. Give the file Unix line ends, as "
        "with dos2unix",
        words[0], quote("#!" + line)));
  }
  return words;
}

std::string explain_shell_syntax(std::string_view command) {
  for (const std::string& word : split_command(command)) {
    if (word.find_first_not_of("|&;<>") != std::string::npos) continue;
    return fmt::format(
        ". No shell runs the command, so {} was an argument; for a shell, write sh -c \"COMMAND\"",
        quote(word));
  }
  return "";
}

std::string explain_exec_error(const std::string& program, int error) {
  const std::string line = interpreter_line(program);
  if (error == ENOENT && !line.empty()) {
    return fmt::format("the interpreter of {}, {}, is missing. Install it, or change the #! line",
                       program, quote(line));
  }
  return fmt::format("{}: {}{}", program, std::generic_category().message(error),
                     error == E2BIG ? ". Each setting becomes an environment variable: shorten "
                                      "them with -D stream.jobconf.truncate.limit=20000"
                                    : "");
}

}  // namespace tusk::streaming
