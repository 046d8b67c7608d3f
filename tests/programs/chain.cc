// Two jobs joined by a dataset. The first writes each record under its offset, and the
// second copies its pairs. A record is also a command:
//
//   fail JOB, hang JOB    in the job "first" or "second"
//   name JOB NAME         writes the record to that named output
//   read JOB PATH         prints the lines of a side file
//
// `-D test.numbers=N` runs a job on generated numbers instead, which fails at the last.
// `-D test.pause=true` makes the driver hang between the jobs.
#include <tusk/tusk.h>
#include <unistd.h>

#include <iostream>

namespace {

[[noreturn]] void hang() {
  std::cout << "hanging " << ::getpid() << '\n' << std::flush;
  while (true) ::pause();
}

void obey(std::string_view record, tusk::TaskContext& context) {
  const std::vector<std::string> words(tusk::words(record).begin(), tusk::Words::end());
  if (words.size() < 2 || words[1] != context.conf().get("mapreduce.job.name")) return;
  if (words[0] == "fail") throw tusk::Error("told to fail");
  if (words[0] == "name") context.write_to(words.at(2), record);
  if (words[0] == "read") {
    for (const std::string& line : context.read_lines(words.at(2))) std::cout << line << "|\n";
  }
  if (words[0] == "hang") hang();
}

struct First : tusk::Mapper<int64_t, std::string> {
  void map(std::string_view record, Context& context) override {
    obey(record, context);
    context.write(context.offset(), record);
  }
};

struct Second : tusk::PairMapper<int64_t, std::string> {
  void map(const int64_t& offset, const std::string& record, Context& context) override {
    obey(record, context);
    context.write(offset, record);
  }
};

struct FailAtLast : tusk::RowMapper<int64_t, int64_t, std::string> {
  void map(const int64_t& number, Context& context) override {
    if (number + 1 == context.conf().get<int64_t>("test.numbers")) throw tusk::Error("the last");
  }
};

}  // namespace

int main(int argc, char** argv) {
  // A generic lambda, in which a job must not need the `template` keyword.
  return tusk::main(argc, argv, [](auto& any_driver) {
    tusk::Driver& driver = any_driver;
    const auto [inputs, output] = driver.paths();
    if (const int64_t count = driver.conf().get("test.numbers", 0)) {
      driver.run(tusk::Job("numbers").map<FailAtLast>().generate(count).output(output));
      return;
    }
    const tusk::Dataset records = driver.compute(tusk::Job("first").map<First>().input(inputs));
    if (driver.conf().get("test.pause", false)) hang();
    driver.run(tusk::Job("second").map<Second>().input(records).output(output));
  });
}
