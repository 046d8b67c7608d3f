// Cutting, parsing, printing and quoting text.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <random>
#include <vector>

#include "base/errors.h"
#include "base/pages.h"
#include "base/scan.h"
#include "support/error_of.h"
#include "tusk/split.h"
#include "tusk/text_output.h"

namespace tusk {
namespace {

using Pieces = std::vector<std::string>;

template <class Range>
Pieces all(const Range& range) {
  return {range.begin(), range.end()};
}

/// A page between two that cannot be read.
class FencedPage {
 public:
  FencedPage() {
    EXPECT_EQ(::mprotect(pages_, size_, PROT_NONE), 0);
    EXPECT_EQ(::mprotect(pages_ + 2 * size_, size_, PROT_NONE), 0);
  }
  FencedPage(const FencedPage&) = delete;
  FencedPage& operator=(const FencedPage&) = delete;
  ~FencedPage() { free_pages(pages_, 3 * size_); }

  /// A copy of `text` that ends `gap` bytes before the fence, among bytes that are `filler`.
  std::string_view place(std::string_view text, size_t gap, char filler) const {
    std::memset(pages_ + size_, filler, size_);
    char* start = pages_ + 2 * size_ - gap - text.size();
    return {start, text.copy(start, text.size())};
  }

 private:
  size_t size_ = ::sysconf(_SC_PAGESIZE);
  char* pages_ = allocate_shared_pages(3 * size_);
};

Pieces cut_naively(std::string_view text, std::string_view separators) {
  Pieces pieces(1);
  for (const char byte : text) {
    if (separators.find(byte) == std::string_view::npos) {
      pieces.back() += byte;
    } else {
      pieces.emplace_back();
    }
  }
  return pieces;
}

void check_cutting(std::string_view text, char separator) {
  Pieces expected = cut_naively(text, " \t\n\r\f");
  std::erase(expected, "");
  ASSERT_EQ(all(words(text)), expected) << quote(text);
  expected = cut_naively(text, {&separator, 1});
  ASSERT_EQ(all(fields(text, separator)), expected) << quote(text);
  ASSERT_EQ(fields(text, separator).size(), expected.size());
  ASSERT_EQ(fields(text, separator)[expected.size() - 1], expected.back());
  while (!text.empty() && !expected.empty() && expected.back().empty()) expected.pop_back();
  ASSERT_EQ(all(split(text, separator)), expected) << quote(text);
}

TEST(Cutting, AgreesWithANaiveLoopAtEveryVectorLevel) {
  constexpr char kSpecial[] = {' ', '\t', '\n', '\r', '\f', '\v', '\0', '\xa0', '\x89', ')'};
  const FencedPage page;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int level = 0; level <= static_cast<int>(vector_level()); ++level) {
    detail::select_scanners(static_cast<VectorLevel>(level));
    check_cutting({}, ' ');
    for (size_t size = 0; size <= 200; ++size) {
      for (const unsigned rarity : {1, 3, 30, 1000}) {
        std::string text(size, 'x');
        for (char& byte : text) byte = random() % rarity == 0 ? kSpecial[random() % 10] : byte;
        const char separator = kSpecial[random() % 10];
        for (const size_t gap : {size_t{0}, size_t{random() % 130}}) {
          const char filler = random() % 2 == 0 ? separator : 'y';
          ASSERT_NO_FATAL_FAILURE(check_cutting(page.place(text, gap, filler), separator)) << level;
        }
      }
    }
  }
}

TEST(Cutting, SplitIsJavas) {
  EXPECT_EQ(all(split("", ' ')), Pieces{""});
  EXPECT_EQ(all(split("   ", ' ')), Pieces{});
  EXPECT_EQ(all(split(" a", ' ')), (Pieces{"", "a"}));
  EXPECT_EQ(all(split("a  b", ' ')), (Pieces{"a", "", "b"}));
  EXPECT_EQ(all(split("a b  ", ' ')), (Pieces{"a", "b"}));
  EXPECT_EQ(all(split("a\tb", ' ')), Pieces{"a\tb"});
}

TEST(Copying, ShortTextStopsAtAPageEdge) {
  const FencedPage page;
  for (size_t size = 0; size <= 17; ++size) {
    for (size_t gap = 0; gap <= 17; ++gap) {
      const std::string text(size, 'x');
      EXPECT_EQ(parse<std::string>(page.place(text, gap, 'y')), text);
      EXPECT_EQ(to_text(page.place(text, gap, 'y')), text);
    }
  }
}

/// Prints and parses numbers of every length, some with one byte damaged.
template <class T>
void check_integers() {
  const FencedPage page;
  std::mt19937_64 random(sizeof(T));  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 3000; ++round) {
    const auto value = static_cast<T>(static_cast<int64_t>(random()) >> round % 64);
    std::string text = std::to_string(value);
    ASSERT_EQ(to_text(value), text);
    if (round % 3 == 0) text[random() % text.size()] = "09/: \xb0\x7f"[random() % 7];

    T expected{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), expected);
    const std::string_view placed = page.place(text, random() % 12, '7');
    if (error == std::errc() && stop == text.data() + text.size()) {
      ASSERT_EQ(parse<T>(placed), expected) << text;
    } else {
      ASSERT_THROW(parse<T>(placed), ParseError) << text;
    }
  }
}

TEST(Integers, PrintAndParseAsTheStandardLibraryDoes) {
  check_integers<int8_t>();
  check_integers<uint16_t>();
  check_integers<int32_t>();
  check_integers<int64_t>();
  check_integers<uint64_t>();
  for (int64_t i = 0; i <= 10'000; ++i) {
    ASSERT_EQ(to_text(i * 10'001), std::to_string(i * 10'001));
  }
  EXPECT_EQ(to_text(INT64_MIN), "-9223372036854775808");
}

TEST(Parsing, TakesWhatJavaTakes) {
  EXPECT_EQ(parse<int>("+5"), 5);
  EXPECT_EQ(parse<int>("007"), 7);
  EXPECT_EQ(parse<int>("-2147483648"), INT32_MIN);
  for (const char* bad : {"", " 1", "1 ", "1.0", "2147483648", "+", "-", "+-1", "++1", "0x1"}) {
    EXPECT_THROW(parse<int>(bad), ParseError) << bad;
  }
  EXPECT_EQ(parse<double>("+1.5E3"), 1500);
  EXPECT_EQ(to_text(parse<double>("4.9E-324")), "4.9E-324");
  EXPECT_EQ(to_text(parse<float>("-Infinity")), "-Infinity");
  EXPECT_TRUE(parse<bool>("TRUE"));
}

template <class T>
void expect_parsed_as_by_from_chars(std::string_view bytes) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): tests are repeatable.
  for (int i = 0; i < 30'000; ++i) {
    std::string text(random() % 21, ' ');
    for (char& byte : text) byte = bytes[random() % (random() % 4 == 0 ? bytes.size() : 10)];
    if (random() % 3 == 0) text.insert(0, "-");
    T expected = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), expected);
    if (error == std::errc() && end == text.data() + text.size()) {
      ASSERT_EQ(to_text(parse<T>(text)), to_text(expected)) << text;
    } else {
      ASSERT_THROW(parse<T>(text), ParseError) << text;
    }
  }
}

TEST(Parsing, NumbersAgreeWithTheStandardLibrary) {
  expect_parsed_as_by_from_chars<double>("0123456789............../-e:\xae");
  expect_parsed_as_by_from_chars<int64_t>("01234567890000000000000/-:\xb0");
  expect_parsed_as_by_from_chars<int32_t>("01234567890000000000000/-:\xb0");
}

TEST(Parsing, RowsOfAnyLengthAreCutAlike) {
  using Row = std::tuple<std::string, std::string, int>;
  for (size_t size = 0; size < 140; ++size) {
    const std::string text(size, 'x');
    EXPECT_EQ(parse<Row>("a\t" + text + "\t7"), Row("a", text, 7));
    EXPECT_THROW(parse<Row>(text + "\t7"), ParseError);
    EXPECT_THROW(parse<Row>(text + "\tb\t7\t"), ParseError);
  }
}

TEST(Parsing, ErrorsSayWhatWasExpectedAndWhere) {
  using Row = std::pair<std::string_view, uint8_t>;
  EXPECT_EQ(error_of([] { parse<Row>("a\tx"); }),
            "expected an integer in field 2 (index 1), but found \"x\"");
  EXPECT_EQ(error_of([] { parse<uint8_t>("-1"); }),
            "expected an integer from 0 to 255, but found \"-1\"");
  EXPECT_EQ(error_of([] { parse<Row>("a"); }), "expected 2 fields separated by tabs, but found 1");
  EXPECT_EQ(error_of([] { parse<Row>("a,1,", ','); }),
            "expected 2 fields separated by \",\", but found 3");
  EXPECT_EQ(error_of([] { fields("a\tb\tc").get<int>(5); }),
            "expected field 6 (index 5), but the row has only 3 separated by tabs");
  EXPECT_EQ(error_of([] { parse<float>("1e39"); }),
            "expected a number that a float can hold, but found \"1e39\"");
  EXPECT_EQ(error_of([] { parse<bool>("1"); }), "expected true or false, but found \"1\"");
  EXPECT_EQ(error_of([] { parse<char>("ab"); }), "expected one character, but found \"ab\"");
}

enum class Switch : bool { kOff, kOn };
enum class Colour { kRed };
std::ostream& operator<<(std::ostream& out, Colour /*colour*/) { return out << "red"; }

TEST(Printing, NestsAndUsesStreamOperators) {
  const std::map<char, std::pair<bool, std::vector<int>>> nested = {{'a', {true, {1, 2}}},
                                                                    {'b', {false, {}}}};
  EXPECT_EQ(to_text(std::tuple(nested, Switch::kOn, Colour::kRed)),
            "a:(true,[1,2]),b:(false,[])\t1\tred");
}

TEST(Quoting, EscapesControlsAndInvalidBytesOnly) {
  EXPECT_EQ(quote("é中😀 \"\\\t\n"), R"("é中😀 \"\\\t\n")");
  EXPECT_EQ(quote("a\xffz\xe4\xb8z\x1b"), R"("a\xffz\xe4\xb8z\x1b")");
  EXPECT_EQ(quote("\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80"),
            R"("\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80")");
  EXPECT_EQ(quote("abc", 2), R"("ab"...)");
}

TEST(Quoting, LosesNoLetterAndPassesNoControlAmongAnyBytes) {
  const FencedPage page;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 20'000; ++round) {
    std::string text(round % 10, 'z');
    for (char& byte : text) byte = random() % 4 == 0 ? byte : static_cast<char>(random());
    const std::string shown = quote(page.place(text, 0, 'z'));
    ASSERT_EQ(std::ranges::count(shown, 'z'), std::ranges::count(text, 'z')) << shown;
    ASSERT_TRUE(std::ranges::none_of(shown, [](uint8_t byte) { return byte < ' ' || byte > 0xf4; }))
        << testing::PrintToString(text);
  }
}

TEST(Quoting, ShowsEveryByteOfInvalidText) {
  // No run of these is a character, since each lead needs more continuations than ever follow it.
  const Pieces bytes = {"z", "\xff", "\xc3", "\xe4", "\xe4\xb8", "\xf0\x9f\x98", "z\x80"};
  const Pieces shown = {"z",           R"(\xff)",         R"(\xc3)", R"(\xe4)",
                        R"(\xe4\xb8)", R"(\xf0\x9f\x98)", R"(z\x80)"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    std::string expected;
    for (int left = round % 12; left > 0; --left) {
      const size_t pick = random() % bytes.size();
      text += bytes[pick];
      expected += shown[pick];
    }
    ASSERT_EQ(quote(text), '"' + expected + '"');
  }
}

}  // namespace
}  // namespace tusk
