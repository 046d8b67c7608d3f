// Sorts lines of key, tab and value by their keys. With -D, it reads and writes other formats.
#include <tusk/tusk.h>

int main(int argc, char** argv) {
  const auto job = tusk::Job("sort pairs").read(tusk::KeyValueText());
  return tusk::main(argc, argv, job.map<tusk::Identity<std::string, std::string>>());
}
