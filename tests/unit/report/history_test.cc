#include "report/history.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/errors.h"
#include "base/shell_word.h"
#include "report/history_format.h"
#include "report/history_parser.h"
#include "report/history_reader.h"
#include "report/secrets.h"
#include "report/skew.h"
#include "support/scoped_env.h"
#include "support/temp_dir.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using State = JobRecord::State;

JobRecord make_job(int number = 1, State state = State::kSucceeded) {
  JobRecord job;
  job.id = fmt::format("job_local1_{:04}", number);
  job.state = state;
  job.started = number;
  return job;
}

JobRecord job_with_text(const std::string& text) {
  JobRecord job = make_job();
  job.name = job.log = job.tracking_url = text;
  job.heavy_keys = {{text, 7, false, -1}};
  job.failures = {{text, text}};
  job.tasks = {{true, 1, 2, 3, 4, 5, 6, text, 7}};
  job.settings.set("a", text);
  job.counters.at("g", "n") = -1;
  return job;
}

RC_GTEST_PROP(HistoryFormat, KeepsAnyBytes, (const std::string& text)) {
  const std::string record = format_record(job_with_text(text));
  const JobRecord read = parse_record(record);
  RC_ASSERT(read.name == text && read.log == text && read.heavy_keys.at(0).text == text);
  RC_ASSERT(read.failures.at(0).cause == text && read.tasks.at(0).input == text);
  RC_ASSERT(format_record(read) == record);
}

TEST(HistoryFormat, DamageGivesAnErrorOrAJob) {
  const std::string record = format_record(job_with_text("a\tb"));
  for (size_t at = 0; at < record.size(); ++at) {
    EXPECT_THROW(parse_record(record.substr(0, at)), Error);
    for (const char byte : {'\t', '\n', '%', '-', '9', '\xff'}) {
      std::string damaged = record;
      damaged[at] = byte;
      try {
        describe_skew(parse_record(damaged));
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), Not(HasSubstr("\xff")));
      }
    }
  }
}

TEST(HistoryFormat, LeavesOutSecretsAndInternalSettings) {
  JobRecord job = job_with_text("run -D db.password=hunter2");
  job.settings.set("db.password", "hunter2");
  job.settings.set("tusk.partition.cuts", "internal");
  job.settings.set("tusk.task.program", "internal");
  job.failures = {{"", "cannot log in with hunter2"}};
  const std::string record = format_record(job);
  EXPECT_THAT(record, Not(HasSubstr("hunter2")));
  EXPECT_THAT(record, Not(HasSubstr("internal")));
  EXPECT_EQ(parse_record(record).settings.get("db.password"), "<redacted>");
}

TEST(Secrets, FollowHadoopsRule) {
  const auto is_secret = [](const char* name, const char* patterns = nullptr) {
    Configuration settings;
    settings.set(name, "value");
    if (patterns != nullptr) settings.set("hadoop.security.sensitive-config-keys", patterns);
    return Secrets(settings).is_secret(name);
  };
  for (const char* name : {"my.secret", "a.ssl.keystore.pass", "fs.s3a.bucket.b.secret.key",
                           "fs.azure.account.key.x", "dfs.webhdfs.oauth2.access.token"}) {
    EXPECT_TRUE(is_secret(name)) << name;
  }
  for (const char* name : {"secret.santa", "db.password.file", "my.PASSWORD", "fs.defaultFS"}) {
    EXPECT_FALSE(is_secret(name)) << name;
  }
  EXPECT_TRUE(is_secret("my.PIN7", "other,\n (?i)pin\\d$"));
  EXPECT_TRUE(is_secret("color", "colou*r"));
  EXPECT_FALSE(is_secret("my.pin", "pin\\d|token"));
  EXPECT_TRUE(is_secret("anything", "key(?!s)"));
  EXPECT_TRUE(is_secret("anything", "(unclosed"));
}

TEST(Secrets, AreMaskedInEverySpelling) {
  const std::string long_secret = "it's \"long\" " + std::string(300, 'x');
  Configuration settings;
  settings.set("a.password", long_secret);
  settings.set("b.password", "${plain}");
  settings.set("plain", "expanded");
  settings.set("c.password", "12");
  settings.set("d.password", "${e}");
  settings.set("e", "${d.password}");
  settings.set("f.password", "with\ttab");
  const Secrets secrets(settings);
  EXPECT_EQ(secrets.mask(quote(long_secret)), "\"<redacted>\"...");
  EXPECT_EQ(secrets.mask("'it'\\''s \"long\" xxxxxx'"), "'<redacted>'");
  EXPECT_EQ(secrets.mask(shell_word("with\ttab")), "'<redacted>'");
  EXPECT_EQ(secrets.mask("is expanded."), "is <redacted>.");
  EXPECT_EQ(secrets.mask("line 12: -Dc.password=12"), "line 12: -Dc.password=<redacted>");
}

class History : public testing::Test {
 protected:
  static void in_child(const std::function<void()>& action) {
    const pid_t child = ::fork();
    if (child == 0) {
      action();
      ::_exit(0);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }

  TempDir home_;
  ScopedEnv state_{"XDG_STATE_HOME", home_.path()};
};

TEST_F(History, IsPrivateAndUnderTheHomeByDefault) {
  using std::filesystem::perms;
  const ScopedEnv relative("XDG_STATE_HOME", "relative");
  const ScopedEnv home("HOME", home_.path());
  save_to_history(make_job());
  const auto mode = [&](const std::string& name) {
    return std::filesystem::status(home_ / (".local/state/tusk" + name)).permissions();
  };
  EXPECT_EQ(mode(""), perms::owner_all);
  EXPECT_EQ(mode("/history"), perms::owner_all);
  EXPECT_EQ(mode("/history/job_local1_0001.job"), perms::owner_read | perms::owner_write);
}

TEST_F(History, TellsARunningJobFromADeadOne) {
  in_child([] { save_to_history(make_job(1, State::kRunning)); });
  save_to_history(make_job(2, State::kRunning));
  save_to_history(make_job(2, State::kRunning));
  EXPECT_EQ(read_from_history("job_local1_0001")->state_name(), "DIED");
  EXPECT_EQ(read_from_history("job_local1_0002")->state_name(), "RUNNING");
  save_to_history(make_job(2, State::kKilled));
  EXPECT_EQ(list_history().jobs.at(0).state_name(), "KILLED");
  EXPECT_THAT(home_.list("tusk/history"),
              ElementsAre("job_local1_0001.job", "job_local1_0002.job", "tally"));
}

TEST_F(History, IsBoundedInCount) {
  for (int number = 1; number <= 750; ++number) save_to_history(make_job(number));
  EXPECT_EQ(list_history().jobs.size(), 550);
  EXPECT_FALSE(read_from_history("job_local1_0001"));
  EXPECT_TRUE(read_from_history("job_local1_0750"));
}

TEST_F(History, IsBoundedInBytes) {
  for (int number = 1; number <= 10; ++number) {
    const auto name = fmt::format("tusk/history/job_local2_{}.job", number);
    std::filesystem::resize_file(home_.write(name, ""), 15 << 20);
  }
  for (int number = 1; number <= 100; ++number) save_to_history(make_job(number));
  EXPECT_EQ(list_history().skipped.size(), 4);
}

TEST_F(History, ThatCannotBeWrittenIsLeftOut) {
  in_child([] {
    const rlimit tiny{10, 10};
    ::setrlimit(RLIMIT_FSIZE, &tiny);
    save_to_history(make_job());
  });
  EXPECT_THAT(home_.list("tusk/history"), ElementsAre());
  const ScopedEnv state("XDG_STATE_HOME", home_.write("file", ""));
  save_to_history(make_job());
  EXPECT_FALSE(read_from_history("job_local1_0001"));
}

/// A job whose reducers read `loads` records, and whose heaviest key, in the first, has `hottest`.
JobRecord job_with_loads(const std::vector<uint64_t>& loads, uint64_t hottest) {
  JobRecord job = make_job();
  for (const uint64_t load : loads) {
    job.tasks.push_back({false, job.reducers++, 1000, 2000, load, load, 0});
    job.counters.at(TaskCounter::kMapOutputRecords) += static_cast<int64_t>(load);
  }
  job.heavy_keys = {{"a\x1b\n\xff", hottest, true, 0}};
  return job;
}

TEST(Skew, IsQuietForTinyAndBalancedJobs) {
  EXPECT_EQ(describe_skew(job_with_loads({9000, 1, 1}, 9000)), "");
  EXPECT_EQ(describe_skew(job_with_loads({2'000'000, 1'000'000, 1'500'000}, 900'000)), "");
  EXPECT_EQ(describe_skew(job_with_loads({9'000'000}, 1'000'000)), "");
}

TEST(Skew, BlamesAHotKey) {
  JobRecord job = job_with_loads({800'000, 100'000, 100'000}, 700'000);
  EXPECT_EQ(describe_skew(job),
            "Skew: key \"a\\x1b\\n\\xff\" is 70% of the map output, so reducer 0 of 3 took 80% of "
            "the records.\nMore reducers will not help: add a combiner, or salt that key and merge "
            "its parts in a second job.");
  job.heavy_keys[0].exact = false;
  EXPECT_THAT(describe_skew(job), HasSubstr("is at least 70%"));
  EXPECT_THAT(describe_skew(job_with_loads({1'000'000}, 700'000)), HasSubstr("add a combiner"));
}

TEST(Skew, BlamesThePartitionerWithoutAHotKey) {
  EXPECT_THAT(describe_skew(job_with_loads({800'000, 100'000, 100'000}, 900)),
              StartsWith("Skew: reducer 0 of 3 took 80% of the records.\nCheck the partitioner"));
  std::vector<uint64_t> loads(100, 100'000);
  loads[7] = 1'100'000;
  EXPECT_THAT(describe_skew(job_with_loads(loads, 900)),
              HasSubstr("7 of 100 took 10 times its share"));
}

TEST(Skew, NoticesBytesAndTime) {
  JobRecord job = job_with_loads({1000, 1000}, 10);
  job.tasks[1].finished = 100'000;
  EXPECT_THAT(describe_skew(job), StartsWith("Skew: reducer 1 of 2 took 99% of the reduce time."));
  job.tasks[0].input_bytes = 1 << 30;
  EXPECT_THAT(describe_skew(job), StartsWith("Skew: reducer 0 of 2 took 99% of the bytes."));
}

TEST(Skew, OnlyNotesACombinedKeyThatDominates) {
  JobRecord job = job_with_loads({50, 50}, 600'000);
  job.combines = true;
  job.counters.at(TaskCounter::kMapOutputRecords) = 1'000'000;
  EXPECT_THAT(describe_skew(job), StartsWith("Note: key"));
  job.heavy_keys[0].records = 400'000;
  EXPECT_EQ(describe_skew(job), "");
}

}  // namespace
}  // namespace tusk
