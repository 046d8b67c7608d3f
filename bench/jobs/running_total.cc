// Each word, its count, and the total of the counts so far. There is no combiner, and the reducer
// carries state from key to key, so every word crosses the shuffle and one core reduces them all.
#include <tusk/tusk.h>

struct Tokenize : tusk::Mapper<std::string, int64_t> {
  void map(std::string_view line, Context& context) override {
    for (auto word : tusk::words(line)) context.write(word, 1);
  }
};

struct Accumulate : tusk::Reducer<std::string, int64_t, std::string, std::pair<int64_t, int64_t>> {
  int64_t total = 0;

  void reduce(const std::string& word, Values ones, Context& context) override {
    int64_t count = 0;
    for (int64_t one : ones) count += one;
    total += count;
    context.write(word, {count, total});
  }
};

int main(int argc, char** argv) {
  return tusk::main(argc, argv, tusk::Job("running total").map<Tokenize>().reduce<Accumulate>());
}
