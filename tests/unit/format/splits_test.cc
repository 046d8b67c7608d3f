#include "format/splits.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>

#include "support/error_of.h"
#include "support/temp_dir.h"
#include "tusk/configuration.h"

namespace tusk {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Input : public testing::Test {
 protected:
  void set(const std::string& name, std::string_view value) {
    configuration_.set("mapreduce.input.fileinputformat." + name, value);
  }

  InputPlan plan(const std::vector<std::string>& inputs) {
    std::vector<InputSet> sets;
    sets.reserve(inputs.size());
    for (const std::string& paths : inputs)
      sets.push_back({.paths = {paths}, .conf = configuration_});
    return plan_input(sets, systems_);
  }

  std::vector<std::string> names(const std::vector<std::string>& inputs) {
    std::vector<std::string> result;
    for (const Split& split : plan(inputs).splits) {
      result.push_back(split.path.substr(dir_.path().size() + 1));
    }
    return result;
  }

  std::string error(const std::vector<std::string>& inputs) {
    return error_of([&] { plan(inputs); });
  }

  TempDir dir_;
  Configuration configuration_;
  FileSystems systems_{configuration_};
};

TEST_F(Input, SplitsFollowHadoopsRuleAndAreNumberedLargestFirst) {
  const std::string a = dir_.write("a", std::string(111, 'x'));
  const std::string b = dir_.write("b", "");
  const std::string c = dir_.write("c", std::string(210, 'x'));
  const std::string d = dir_.write("d", std::string(110, 'x'));
  set("split.maxsize", "100");
  const InputPlan result = plan({dir_.path()});
  EXPECT_EQ(result.files, 4);
  EXPECT_THAT(result.splits,
              ElementsAre(FieldsAre(a, 0, 100, 2, 0, 0, 0), FieldsAre(a, 100, 11, 4, 0, 0, 0),
                          FieldsAre(b, 0, 0, 5, 0, 0, 0), FieldsAre(c, 0, 100, 3, 0, 0, 0),
                          FieldsAre(c, 100, 110, 0, 0, 0, 0), FieldsAre(d, 0, 110, 1, 0, 0, 0)));
  set("split.minsize", "1k");
  EXPECT_EQ(plan({dir_.path()}).splits.size(), 4);
}

TEST_F(Input, LocalSplitsAre32MiB) {
  const std::string file = dir_.write("f", "");
  std::filesystem::resize_file(file, 40 << 20);
  EXPECT_THAT(plan({file}).splits, ElementsAre(FieldsAre(file, 0, 32 << 20, 0, 0, 0, 0),
                                               FieldsAre(file, 32 << 20, 8 << 20, 1, 0, 0, 0)));
  set("split.maxsize", "1");
  EXPECT_THAT(error({file}), HasSubstr("split.maxsize"));
}

TEST_F(Input, OrderIsArgumentThenPathWithoutHiddenNames) {
  for (const char* name : {"z", "in/b", "in/a", "in/_SUCCESS", "in/.a.crc"}) dir_.write(name, "x");
  EXPECT_THAT(names({dir_ / "z," + dir_ / "in", dir_ / "in/*"}),
              ElementsAre("z", "in/a", "in/b", "in/a", "in/b"));
}

TEST_F(Input, AnEmptyDirectoryHasNoSplits) {
  const InputPlan result = plan({dir_.path()});
  EXPECT_THAT(result.splits, IsEmpty());
  EXPECT_THAT(result.directories, ElementsAre(dir_.path()));
}

TEST_F(Input, OddNamesAreRead) {
  for (const char* name : {"a b", "a:b", "a[1]", "a,b", "中文", "{a,b}", "a\\b"}) {
    EXPECT_THAT(names({dir_.write(name, "x")}), ElementsAre(name));
  }
}

TEST_F(Input, SubdirectoriesNeedASetting) {
  for (const char* name : {"a", "sub/b", "sub/_tmp/c"}) dir_.write(name, "x");
  EXPECT_THAT(error({dir_.path()}),
              AllOf(HasSubstr("Not a file: " + dir_ / "sub"), HasSubstr("recursive")));
  set("input.dir.nonrecursive.ignore.subdirs", "true");
  EXPECT_THAT(names({dir_.path()}), ElementsAre("a"));
  set("input.dir.recursive", "true");
  EXPECT_THAT(names({dir_.path()}), ElementsAre("a", "sub/b"));
  std::filesystem::create_symlink("..", dir_ / "sub/loop");
  EXPECT_THAT(error({dir_.path()}), HasSubstr("sub/loop leads back to"));
}

TEST_F(Input, AllErrorsAreReportedTogether) {
  dir_.write("in/old.XZ", "x");
  for (const char* name : {"in/a.tar.gz", "in/b.gz.bz2"}) dir_.write(name, "x");
  std::filesystem::create_symlink("nowhere", dir_ / "in/link");
  ASSERT_EQ(::mkfifo((dir_ / "in/pipe").c_str(), 0600), 0);
  EXPECT_THAT(
      error({dir_ / "missing", dir_ / "*.txt,", dir_.write("_x", "x"), dir_ / "in", "file://b/c"}),
      AllOf(HasSubstr("Input path does not exist: " + dir_ / "missing\n"),
            HasSubstr("Input Pattern " + dir_ / "*.txt matches 0 files\n"),
            HasSubstr("holds an empty path"), HasSubstr("hidden: " + dir_ / "_x"),
            AllOf(HasSubstr("old.XZ is an archive"), HasSubstr("a.tar.gz is an"),
                  HasSubstr("b.gz.bz2 is an")),
            HasSubstr("link is a broken symbolic link"), HasSubstr("pipe is a pipe"),
            HasSubstr("names the host b")));
  EXPECT_EQ(error({}), "No input paths specified in job");
}

}  // namespace
}  // namespace tusk
