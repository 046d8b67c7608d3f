// The friends that each two people share. A line `A:B,C,D` lists A's friends; the output has lines
// such as `A<TAB>E<TAB>B,D`.
#include <tusk/tusk.h>

#include <boost/algorithm/string/trim.hpp>
#include <set>

using People = std::set<std::string>;

std::string_view trimmed(std::string_view text) {
  return boost::trim_copy_if(text, [](char c) { return c == ' ' || c == '\t'; });
}

// Step one: for each person, everyone who lists them as a friend.
struct ByFriend : tusk::Mapper<std::string, std::string> {
  void map(std::string_view line, Context& context) override {
    if (trimmed(line).empty()) return;
    const auto [person, friends] =
        tusk::parse<std::pair<std::string_view, std::string_view>>(line, ':');
    for (auto name : tusk::fields(friends, ',')) {
      name = trimmed(name);
      if (!name.empty()) context.write(name, trimmed(person));
    }
  }
};

template <class Key>
struct Gather : tusk::Reducer<Key, std::string, Key, People> {
  void reduce(const Key& key, tusk::Values<std::string> names,
              tusk::Context<Key, People>& context) override {
    context.write(key, People(names.begin(), names.end()));
  }
};

// Step two: any two of those have that person in common.
using Couple = std::pair<std::string, std::string>;

struct ByCouple : tusk::PairMapper<std::string, People, Couple, std::string> {
  void map(const std::string& shared, const People& people, Context& context) override {
    for (auto a = people.begin(); a != people.end(); ++a) {
      for (auto b = std::next(a); b != people.end(); ++b) context.write(std::tie(*a, *b), shared);
    }
  }
};

int main(int argc, char** argv) {
  return tusk::main(argc, argv, [](tusk::Driver& driver) {
    const auto [inputs, output] = driver.paths();
    const auto fans = driver.compute(
        tusk::Job("fans").input(inputs).map<ByFriend>().reduce<Gather<std::string>>());
    driver.run(
        tusk::Job("couples").input(fans).map<ByCouple>().reduce<Gather<Couple>>().output(output));
  });
}
