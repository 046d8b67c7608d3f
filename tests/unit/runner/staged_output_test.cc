#include "runner/staged_output.h"

#include <gmock/gmock.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "fs/local_file_system.h"
#include "fs/path.h"
#include "support/error_of.h"
#include "support/temp_dir.h"
#include "tusk/configuration.h"

namespace tusk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Records the steps that make an output durable, and fails the chosen one.
class FaultyFileSystem : public LocalFileSystem {
 public:
  bool rename(const std::string& from, const std::string& to) override {
    step("rename");
    return LocalFileSystem::rename(from, to);
  }
  void exchange(const std::string& first, const std::string& second) override {
    step("exchange");
    LocalFileSystem::exchange(first, second);
  }
  void sync_tree(const std::string& directory) override {
    step(status(directory + "/_SUCCESS") ? "sync marked tree" : "sync tree");
  }
  void sync_names(const std::string& directory) override { step("sync " + directory); }

  std::vector<std::string> steps;
  size_t failing_step = 0;  ///< Counted from 1.

 private:
  void step(const std::string& name) {
    steps.push_back(name);
    if (steps.size() == failing_step) throw Error("injected fault");
  }
};

class Staging : public testing::Test {
 protected:
  /// A run that has written its one part file.
  std::unique_ptr<StagedOutput> start(std::string_view output, bool overwrite,
                                      std::string_view text, const InputPlan& input = {}) {
    auto run = std::make_unique<StagedOutput>(systems_, configuration_, dir_ / output, overwrite);
    run->stage(input);
    const auto part = systems_.of("/").create(run->directory() + "/part");
    part->write(0, text);
    part->close();
    return run;
  }

  std::string refusal(std::string_view output, bool overwrite, const InputPlan& input = {}) {
    return error_of([&] { start(output, overwrite, "new", input); });
  }

  FaultyFileSystem& use_faults(size_t failing_step) {
    auto faulty = std::make_unique<FaultyFileSystem>();
    FaultyFileSystem& result = *faulty;
    result.failing_step = failing_step;
    systems_ = FileSystems(configuration_, std::move(faulty));
    return result;
  }

  TempDir dir_;
  Configuration configuration_;
  FileSystems systems_{configuration_};
};

TEST_F(Staging, TheOutputAppearsOnlyAtCommit) {
  auto run = start("out/", false, "1");
  EXPECT_THAT(dir_.list(), ElementsAre(testing::StartsWith(".")));
  run->commit();
  run.reset();
  EXPECT_THAT(dir_.list(), ElementsAre("out"));
  EXPECT_THAT(dir_.list("out"), ElementsAre("_SUCCESS", "part"));
  EXPECT_THAT(refusal("out", false), HasSubstr("Output directory " + dir_ / "out already exists"));
}

TEST_F(Staging, TheMarkCanBeTurnedOff) {
  configuration_.set("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
  start("out", false, "1")->commit();
  EXPECT_THAT(dir_.list("out"), ElementsAre("part"));
}

TEST_F(Staging, ManyFilesAreCommitted) {
  const auto run = start("out", false, "1");
  for (int i = 0; i < 100; ++i)
    systems_.of("/").create(join_path(run->directory(), std::to_string(i)))->close();
  run->commit();
  EXPECT_THAT(dir_.list("out"), SizeIs(102));
}

TEST_F(Staging, EverythingIsSyncedBeforeTheRenameAndTheParentAfter) {
  const FaultyFileSystem& files = use_faults(0);
  start("a/out", false, "1")->commit();
  EXPECT_THAT(files.steps, ElementsAre("sync marked tree", "sync " + dir_.path(), "rename",
                                       "sync " + dir_ / "a"));
}

TEST_F(Staging, AFailureAtAnyStepLeavesNothing) {
  for (size_t step = 1; step <= 5; ++step) {
    use_faults(step);
    EXPECT_EQ(error_of([&] { start("a/b/out", false, "1")->commit(); }), "injected fault");
    EXPECT_THAT(dir_.list(), IsEmpty()) << step;
  }
}

TEST_F(Staging, OverwriteReplacesOnlyOnSuccess) {
  start("out", true, "old")->commit();
  for (size_t step = 1; step <= 3; ++step) {
    use_faults(step);
    EXPECT_EQ(error_of([&] { start("out", true, "new")->commit(); }), "injected fault");
    EXPECT_EQ(dir_.read("out/part"), "old") << step;
  }
  dir_.write("out/stale", "");
  use_faults(0);
  start("out", true, "new")->commit();
  EXPECT_EQ(dir_.read("out/part"), "new");
  EXPECT_THAT(dir_.list("out"), ElementsAre("_SUCCESS", "part"));
  EXPECT_THAT(dir_.list(), ElementsAre("out"));
}

TEST_F(Staging, OverwriteRefusesWhatIsNotAnOutput) {
  dir_.write("home/thesis", "");
  std::filesystem::create_symlink("nowhere", dir_ / "broken");
  EXPECT_THAT(refusal("home", true), HasSubstr("no _SUCCESS"));
  EXPECT_THAT(refusal("home/thesis", true), HasSubstr("not a directory"));
  EXPECT_THAT(refusal("home/thesis/out", true), HasSubstr("thesis is not a directory"));
  EXPECT_THAT(refusal("broken", true), HasSubstr("not a directory"));
}

TEST_F(Staging, OverwriteKeepsFilesThatArriveInAnEmptyDirectory) {
  std::filesystem::create_directory(dir_ / "out");
  const auto run = start("out", true, "new");
  dir_.write("out/thesis", "");
  EXPECT_THAT(error_of([&] { run->commit(); }), HasSubstr("no _SUCCESS"));
}

TEST_F(Staging, OverwriteRefusesTheWorkingDirectory) {
  const std::string previous = working_directory();
  std::filesystem::current_path(dir_.path());
  EXPECT_THAT(error_of([&] { const StagedOutput run(systems_, configuration_, ".", true); }),
              HasSubstr("working directory"));
  std::filesystem::current_path(previous);
}

TEST_F(Staging, OverwriteRefusesADirectoryThatHoldsAnInput) {
  start("out", false, "old")->commit();
  std::filesystem::create_symlink("out/part", dir_ / "link_in");
  std::filesystem::create_symlink(dir_.write("out2/f", ""), dir_ / "out/link_out");
  for (const char* name : {"out/part", "link_in", "out/link_out"}) {
    const InputPlan input = plan_input(std::array{InputSet{{dir_ / name}}}, systems_);
    EXPECT_THAT(refusal("out", true, input), HasSubstr("holds the input " + dir_ / name));
  }
  EXPECT_THAT(refusal("out", true, {0, {}, {dir_ / "out"}}), HasSubstr("holds the input"));
  EXPECT_EQ(refusal("out", true, {1, {{dir_ / "out2/f"}}, {dir_.path()}}), "no error");
}

TEST_F(Staging, OverwriteThroughALinkKeepsTheLink) {
  start("disk/out", false, "old")->commit();
  std::filesystem::create_symlink("disk/out", dir_ / "link");
  start("link", true, "new")->commit();
  EXPECT_TRUE(std::filesystem::is_symlink(dir_ / "link"));
  EXPECT_EQ(dir_.read("disk/out/part"), "new");
}

TEST_F(Staging, TheLongestNameWorksAndALongerOneFailsAtOnce) {
  const std::string name(255, 'n');
  start(name, false, "1")->commit();
  EXPECT_THAT(dir_.list(), ElementsAre(name));
  EXPECT_THAT(refusal(name + "n", false), HasSubstr("more than 255 bytes"));
}

TEST_F(Staging, OfTwoConcurrentRunsTheFirstToCommitWins) {
  for (const bool overwrite : {false, true}) {
    const auto loser = start("out", overwrite, "loser");
    start("out", overwrite, "winner")->commit();
    EXPECT_TRUE(std::filesystem::exists(loser->directory() + "/part"));
    EXPECT_THAT(error_of([&] { loser->commit(); }), HasSubstr("while this job ran"));
    EXPECT_EQ(dir_.read("out/part"), "winner");
  }
  EXPECT_THAT(dir_.list(), ElementsAre("out"));
}

TEST_F(Staging, TheNextRunClearsWhatAKilledOneStaged) {
  const auto die = [&] {
    const auto run = start("out", false, "lost");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die(), testing::KilledBySignal(SIGKILL), "");
  ASSERT_THAT(dir_.list(), SizeIs(1));
  auto lingering_worker = systems_.of("/").try_lock(dir_ / dir_.list()[0]);
  const auto run = start("out", false, "1");
  EXPECT_THAT(dir_.list(), SizeIs(2));
  lingering_worker.reset();
  run->commit();
  EXPECT_THAT(dir_.list(), ElementsAre("out"));

  EXPECT_EXIT((systems_.of("/").remove(dir_ / "out"), die()), testing::KilledBySignal(SIGKILL), "");
  const auto next = start("out", false, "2");
  EXPECT_THAT(dir_.list(), ElementsAre(base_name(next->directory())));
}

}  // namespace
}  // namespace tusk
