// Totals the amounts of each key. Rows are an integer key and an amount, separated by a tab.
#include <tusk/tusk.h>

struct Entry {
  int64_t key;
  int64_t amount;
};

struct ByKey : tusk::RowMapper<Entry, int64_t, int64_t> {
  void map(const Entry& entry, Context& context) override {
    context.write(entry.key, entry.amount);
  }
};

int main(int argc, char** argv) {
  const auto job = tusk::Job("sum by key").read(tusk::Csv{.separator = '\t'});
  return tusk::main(argc, argv, job.map<ByKey>().reduce<tusk::Sum>());
}
