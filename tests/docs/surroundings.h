// What the manual's fragments leave to the reader.
#pragma once

#include <gtest/gtest.h>
#include <tusk/tusk.h>

/// The parameters of a function whose body is a fragment.
#define SURROUNDING_VARIABLES                                                                    \
  int argc, char **argv, tusk::Configuration &conf, tusk::Context<std::string, int64_t>&context, \
      std::string_view line, std::string year, std::string station, double degrees

struct Tokenize : tusk::Mapper<std::string, int64_t> {
  void map(std::string_view line, Context& context) override {
    for (auto word : tusk::words(line)) context.write(word, 1);
  }
};

struct Add : tusk::Reducer<std::string, int64_t> {
  void reduce(const std::string& word, Values counts, Context& context) override {
    int64_t sum = 0;
    for (int64_t count : counts) sum += count;
    context.write(word, sum);
  }
};

struct Swap : tusk::PairMapper<std::string, int64_t, int64_t, std::string> {
  void map(const std::string& word, const int64_t& count, Context& context) override {
    context.write(count, word);
  }
};

struct ReadCustomer : tusk::RowMapper<std::pair<int64_t, std::string>, std::string, int64_t> {
  void map(const InputRow& row, Context& context) override { context.write(row.second, row.first); }
};

using ReadOrder = tusk::Identity<std::string, int64_t>;
using Join = Add;

inline const auto job = tusk::Job("count").map<Tokenize>().reduce<Add>();
