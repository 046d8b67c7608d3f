#include "runner/heavy_key_list.h"

#include <algorithm>
#include <chrono>

#include "runner/interrupts.h"
#include "runner/silent_observer.h"
#include "runner/workers/message.h"
#include "runner/workers/worker_pool.h"

namespace tusk {
namespace {

using Keys = std::vector<KeySummary::Key>;

constexpr size_t kListedKeys = 10;
constexpr size_t kMaxText = 200;
constexpr std::chrono::seconds kPatience(5);

std::vector<std::string> describe(const detail::Program& program, const Keys& keys) {
  const auto body = [&](size_t, detail::TaskStatus&) {
    std::vector<std::string> texts;
    for (const KeySummary::Key& key : keys)
      texts.push_back(describe_record_start(program, key.start).substr(0, kMaxText));
    return pack(texts);
  };
  try {
    SilentObserver silent;
    return unpack<std::vector<std::string>>(WorkerPool(1, kPatience, silent).run(1, body).front());
  } catch (const Interrupted&) {
    throw;
  } catch (const Error&) {
    return {keys.size(), std::string(kUnprintableKey)};
  }
}

bool is_exact(const JobContext& job, const KeySummary& summary, const KeySummary::Key& key) {
  const detail::Program& program = job.program;
  const bool combines = program.combine != nullptr;
  // Rounds are matched by bytes, and keys that a hand-written order calls equal may differ in
  // those.
  if (combines && program.order != nullptr) return false;
  // A Partitioner may spread a key, whose shares are then counted apart. The table counts earlier.
  if (program.has_partitioner && job.reducers > 1 && !program.uses_table)
    return summary.slack == 0 && program.order == nullptr;
  // Without a combiner, a key is counted in one go, by its reducer.
  return !combines || key.covered_slack == summary.slack;
}

}  // namespace

std::vector<HeavyKey> list_heavy_keys(const JobContext& job, const KeySummary& summary) {
  const Keys keys = summary.heaviest(kListedKeys);
  if (keys.empty()) return {};
  std::vector<std::string> texts = describe(job.program, keys);
  std::vector<HeavyKey> list;
  list.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    list.push_back({std::move(texts[i]), keys[i].records, is_exact(job, summary, keys[i]),
                    job.reducers == 1 ? 0 : keys[i].partition});
  }
  std::ranges::sort(list, [](const HeavyKey& a, const HeavyKey& b) {
    return a.records != b.records ? a.records > b.records : a.text < b.text;
  });
  return list;
}

}  // namespace tusk
