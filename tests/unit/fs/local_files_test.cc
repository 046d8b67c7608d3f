#include <gmock/gmock.h>
#include <sys/stat.h>

#include <array>
#include <filesystem>

#include "fs/local_file_system.h"
#include "fs/scratch_file.h"
#include "support/error_of.h"
#include "support/temp_dir.h"

namespace tusk {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string read(InputFile& file, uint64_t offset, size_t size) {
  std::string bytes(size, '?');
  bytes.resize(file.read(offset, bytes.data(), size));
  return bytes;
}

class LocalFiles : public testing::Test {
 protected:
  TempDir dir_;
  LocalFileSystem files_;
};

TEST_F(LocalFiles, WritesInAnyOrderAndReadsBack) {
  const auto file = files_.create(dir_ / "f");
  file->write(3, "def");
  file->write(0, "abc");
  file->close();
  EXPECT_EQ(read(*files_.open(dir_ / "f"), 2, 10), "cdef");
  EXPECT_THAT(error_of([&] { files_.create(dir_ / "f"); }), HasSubstr(dir_ / "f"));
}

TEST_F(LocalFiles, ListsALargeDirectoryInOrder) {
  constexpr size_t kFiles = 4099;
  const std::array targets = {dir_.write("0", ""), dir_.write("1", "a"), dir_.write("2", "ab")};
  const auto path_of = [&](size_t i) { return dir_ / ("f" + std::to_string(10'000 + i)); };
  for (size_t i = 0; i < kFiles; ++i) std::filesystem::create_hard_link(targets[i % 3], path_of(i));
  const std::vector<FileStatus> entries = files_.list(dir_.path(), "f");
  ASSERT_EQ(entries.size(), kFiles);
  for (size_t i = 0; i < kFiles; ++i) {
    ASSERT_EQ(entries[i].path, path_of(i));
    ASSERT_EQ(entries[i].size, i % 3);
  }
}

TEST_F(LocalFiles, RefusesToOpenAPipe) {
  ASSERT_EQ(::mkfifo((dir_ / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(error_of([&] { files_.open(dir_ / "pipe"); }), HasSubstr("not a regular file"));
}

TEST_F(LocalFiles, RenameReplacesNothing) {
  dir_.write("from/f", "1");
  ASSERT_TRUE(files_.make_directory(dir_ / "empty"));
  EXPECT_FALSE(files_.rename(dir_ / "from", dir_ / "empty"));
  EXPECT_TRUE(files_.rename(dir_ / "from", dir_ / "to"));
  EXPECT_THAT(dir_.list(), ElementsAre("empty", "to"));
}

TEST_F(LocalFiles, RemoveDoesNotFollowLinks) {
  dir_.write("kept/f", "1");
  dir_.write("doomed/inner/f", "2");
  std::filesystem::create_symlink("../kept", dir_ / "doomed/link");
  files_.remove(dir_ / "doomed");
  EXPECT_THAT(dir_.list(), ElementsAre("kept"));
  EXPECT_EQ(dir_.read("kept/f"), "1");
}

TEST_F(LocalFiles, ALockHasOneHolder) {
  auto lock = files_.try_lock(dir_.path());
  EXPECT_NE(lock, nullptr);
  EXPECT_EQ(files_.try_lock(dir_.path()), nullptr);
  lock.reset();
  EXPECT_NE(files_.try_lock(dir_.path()), nullptr);
  EXPECT_EQ(files_.try_lock(dir_ / "missing"), nullptr);
}

TEST_F(LocalFiles, AScratchFileHasNoNameAndDiscardsOnlyItsRange) {
  ScratchFile file(dir_.path());
  file.write(0, "abcdef");
  EXPECT_THAT(dir_.list(), IsEmpty());
  file.discard(2, 2);
  EXPECT_EQ(read(file, 0, 10), std::string("ab\0\0ef", 6));
}

TEST_F(LocalFiles, ScratchFileErrorsNameTheDirectoryAndTheSetting) {
  EXPECT_THAT(error_of([&] { const ScratchFile file(dir_ / "missing"); }),
              AllOf(HasSubstr("spill file in " + dir_ / "missing"), HasSubstr("No such file"),
                    HasSubstr("tusk.spill.dir")));
}

}  // namespace
}  // namespace tusk
