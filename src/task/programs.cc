#include "task/programs.h"

#include <fmt/format.h>

#include <boost/core/demangle.hpp>
#include <set>
#include <string_view>
#include <vector>

#include "tusk/error.h"

namespace tusk {
namespace {

std::vector<const detail::Program*>& programs() {
  static std::vector<const detail::Program*> all;
  return all;
}

constinit bool named_outputs_registered = false;

}  // namespace

bool detail::register_named_outputs() { return named_outputs_registered = true; }

bool has_named_outputs() { return named_outputs_registered; }

bool detail::register_program(const Program& program) {
  programs().push_back(&program);
  return true;
}

const detail::Program& find_program(std::string_view name) {
  for (const detail::Program* program : programs()) {
    if (program->name() == name) return *program;
  }
  throw Error(fmt::format(
      "this executable does not hold the job {}; a job must be linked in, not loaded at run time",
      name));
}

void check_program_names() {
  std::set<std::string_view> names;
  for (const detail::Program* program : programs()) {
    if (names.insert(program->name()).second) continue;
    throw Error(fmt::format(
        "two source files define different jobs whose stages have the same names: {}. Rename a "
        "stage in one of them",
        boost::core::demangle(program->name())));
  }
}

}  // namespace tusk
