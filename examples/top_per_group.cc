// The best -D top.n=N (default 3) scores of each team, from CSV rows of team, player and score.
// A secondary sort brings each team's rows to the reducer best first.
#include <tusk/tusk.h>

struct Result {
  std::string team;
  std::string player;
  int64_t score;

  auto order() const {
    return std::tuple(std::string_view(team), tusk::descending(score), std::string_view(player));
  }
};

struct RowAsKey : tusk::RowMapper<Result, Result> {
  void map(const Result& result, Context& context) override { context.write(result); }
};

struct FirstFew : tusk::Reducer<Result> {
  static constexpr bool parallel = true;  // Each team is dealt with alone.

  int top = 0;

  void setup(Context& context) override { top = context.conf().get("top.n", 3); }

  void reduce(const Result& result, Values rows, Context& context) override {
    int wanted = top;
    for (auto row = rows.begin(); row != rows.end() && wanted-- > 0; ++row) context.write(result);
  }
};

int main(int argc, char** argv) {
  const auto job = tusk::Job("top per group").map<RowAsKey>().group_by_first().reduce<FirstFew>();
  return tusk::main(argc, argv, job);
}
