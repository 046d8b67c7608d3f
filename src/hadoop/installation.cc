#include "hadoop/installation.h"

#include <fmt/format.h>

#include <filesystem>
#include <iterator>
#include <optional>
#include <sstream>

#include "base/environment.h"
#include "base/errors.h"
#include "base/process.h"
#include "hadoop/subprocess.h"
#include "tusk/error.h"

namespace tusk::hadoop {
namespace {

bool is_directory(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

std::string ask_launcher(const std::string& launcher) {
  Subprocess process({launcher, "classpath"});
  std::string last_line;  // A site's hadoop-env.sh may print before it.
  while (auto line = process.read_line()) last_line = *line;
  if (!process.succeeded() || last_line.empty()) {
    throw Error(fmt::format("`{} classpath` failed; make that command work first", launcher));
  }
  return last_line;
}

// The launcher knows best: hadoop-env.sh may add connectors, or move the jars.
std::optional<std::string> classpath_of(const std::string& home) {
  if (is_program(home + "/bin/hadoop")) return ask_launcher(home + "/bin/hadoop");
  if (!is_directory(home + "/share/hadoop/common")) return std::nullopt;
  const std::string conf = environment_variable("HADOOP_CONF_DIR");
  std::string classpath = conf.empty() ? home + "/etc/hadoop" : conf;
  for (const char* part : {"common", "hdfs", "mapreduce", "yarn"}) {
    classpath += fmt::format(":{0}/share/hadoop/{1}/lib/*:{0}/share/hadoop/{1}/*", home, part);
  }
  const std::string extra = environment_variable("HADOOP_CLASSPATH");
  return extra.empty() ? classpath : classpath + ":" + extra;
}

}  // namespace

std::string find_java() {
  if (const std::string home = environment_variable("JAVA_HOME"); !home.empty()) {
    if (is_program(home + "/bin/java")) return home + "/bin/java";
    throw Error(fmt::format("JAVA_HOME is {}, which has no bin/java", quote(home)));
  }
  if (auto java = find_on_path("java")) return *java;
  throw Error("Hadoop's client needs Java: install it, or set JAVA_HOME");
}

std::string find_classpath() {
  if (const std::string home = environment_variable("HADOOP_HOME"); !home.empty()) {
    if (auto classpath = classpath_of(home)) return *classpath;
    throw Error(fmt::format("HADOOP_HOME is {}, which has neither bin/hadoop nor share/hadoop",
                            quote(home)));
  }
  if (const std::string conf = environment_variable("HADOOP_CONF_DIR"); !conf.empty()) {
    if (auto classpath = classpath_of(conf + "/../..")) return *classpath;
  }
  if (auto launcher = find_on_path("hadoop")) return ask_launcher(*launcher);
  throw Error(
      "Cannot find Hadoop: set HADOOP_HOME, or put the hadoop command on the PATH. For a cluster "
      "on this machine, run `make cluster-up` and then the line that it prints");
}

std::vector<std::string> client_jvm_options() {
  std::istringstream words(environment_variable("HADOOP_OPTS") + " " +
                           environment_variable("HADOOP_CLIENT_OPTS"));
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace tusk::hadoop
