#include "cli/compilation.h"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "base/environment.h"
#include "base/errors.h"
#include "base/process.h"
#include "cli/installation.h"
#include "cli/whole_file.h"
#include "tusk/error.h"

namespace tusk::cli {
namespace {

namespace fs = std::filesystem;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

fs::path find_compiler(const std::string& name) {
  const auto program = name.find('/') == std::string::npos ? find_on_path(name) : name;
  if (program && is_program(*program)) return fs::absolute(*program);
  throw Error(fmt::format("Cannot find the compiler {}; install g++, or set CXX", quote(name)));
}

/// The prerequisites in the compiler's rule for Make, which escapes spaces, `#` and `$`.
Words compiler_inputs(const std::string& rule) {
  Words files(1);
  for (size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const std::string_view pair = std::string_view(rule).substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      files.back() += rule[++i];
    } else if (pair == "\\\n" || rule[i] == ' ' || rule[i] == '\n') {
      files.emplace_back();
    } else {
      files.back() += rule[i];
    }
  }
  std::erase(files, "");
  return files;
}

/// The linker's rules end with a line `FILE:` for each input. Only some linkers escape the names.
/// Files that are gone were the compiler's temporaries.
std::set<std::string> linker_inputs(const std::string& rules) {
  std::set<std::string> files;
  std::istringstream lines(rules);
  for (std::string line; std::getline(lines, line);) {
    if (!line.ends_with(':')) continue;
    line.pop_back();
    for (const std::string& file : fs::exists(line) ? Words{line} : compiler_inputs(":" + line)) {
      if (fs::exists(file)) files.insert(file);
    }
  }
  return files;
}

}  // namespace

Compilation::Compilation(Words compiler, const fs::path& source, const Words& compiler_flags,
                         const Words& linker_flags)
    : source_(fs::absolute(source)), compiler_(std::move(compiler)), libraries_(linker_flags) {
  const fs::path root = installation_root();
  const fs::path library = root / "lib/libtusk.a";
  if (!fs::exists(library)) throw Error(library.string() + " is missing; build all of Tusk");
  compiler_.front() = find_compiler(compiler_.front());
  // A discarded `job.map<M>()` runs another job than was meant, and a warning would show only once.
  append(compiler_, {"-std=c++20", "-O3", "-g", "-DNDEBUG", "-Werror=unused-result", "-I",
                     root / "include", "-idirafter", root / "share/tusk/third_party"});
  append(compiler_, compiler_flags);
  libraries_.push_back(library);
  append(libraries_, link_flags());
}

std::string Compilation::recipe() const {
  Words parts = {std::string(version()), source_, fs::current_path()};
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH"}) {
    parts.push_back(environment_variable(name));
  }
  append(parts, compiler_);
  parts.emplace_back("--");
  append(parts, libraries_);
  return fmt::to_string(fmt::join(parts, std::string_view("\0", 1)));
}

Ingredients Compilation::build(const fs::path& executable) const {
  const std::string object = executable.string() + ".o";
  const std::string rules = executable.string() + ".d";
  invoke({"-MD", "-MT", "job", "-MF", rules, "-o", object}, {"-c", "-x", "c++", source_});
  Ingredients ingredients{compiler_inputs(read_whole_file(rules)), {compiler_.front()}};
  invoke({"-Xlinker", "--dependency-file=" + rules, "-o", executable, object}, libraries_);
  for (const std::string& file : linker_inputs(read_whole_file(rules))) {
    if (file != object) ingredients.binaries.push_back(file);
  }
  for (const Words* words : {&compiler_, &libraries_}) {
    for (const std::string& word : *words) {
      if (word.starts_with('@')) ingredients.sources.push_back(word.substr(1));
    }
  }
  return ingredients;
}

void Compilation::invoke(const Words& arguments, const Words& more) const {
  Words command = compiler_;
  append(command, arguments);
  append(command, more);
  if (!run_program(command)) throw Error("Cannot build " + source_.string());
}

}  // namespace tusk::cli
