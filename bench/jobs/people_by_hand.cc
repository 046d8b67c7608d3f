// examples/people.cc with a hand-written comparison, which Tusk cannot see into.
#include <tusk/tusk.h>

struct Person {
  std::string name;
  int age;
  int salary;

  bool operator<(const Person& other) const {
    return salary != other.salary ? salary > other.salary : age < other.age;
  }

  void print(tusk::TextOutput& out) const { out << salary << ' ' << age << ' ' << name; }
};

struct ReadPerson : tusk::Mapper<Person> {
  void map(std::string_view line, Context& context) override {
    if (!line.empty()) context.write(tusk::parse<Person>(line));
  }
};

int main(int argc, char** argv) {
  return tusk::main(argc, argv, tusk::Job("people by hand").map<ReadPerson>());
}
