#include "tusk/counters.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/counter_groups.h"

namespace tusk {
namespace {

constexpr size_t kMaxNameLength = 64;
constexpr size_t kMaxGroupLength = 128;
constexpr size_t kFirstSlotCount = 32;

// In the order of the enum.
constexpr auto kBuiltInNames = std::to_array<std::string_view>(
    {"MAP_INPUT_RECORDS", "MAP_OUTPUT_RECORDS", "MAP_OUTPUT_BYTES", "MAP_OUTPUT_MATERIALIZED_BYTES",
     "COMBINE_INPUT_RECORDS", "COMBINE_OUTPUT_RECORDS", "REDUCE_INPUT_GROUPS",
     "REDUCE_SHUFFLE_BYTES", "REDUCE_INPUT_RECORDS", "REDUCE_OUTPUT_RECORDS", "SPILLED_RECORDS",
     "BYTES_READ", "BYTES_WRITTEN"});
static_assert(kBuiltInNames.size() == static_cast<size_t>(TaskCounter::kBytesWritten) + 1);

std::string_view name_of(TaskCounter counter) {
  return kBuiltInNames[static_cast<size_t>(counter)];
}

std::string_view group_of(TaskCounter counter) {
  if (counter == TaskCounter::kBytesRead) return counter_groups::kFileInput;
  if (counter == TaskCounter::kBytesWritten) return counter_groups::kFileOutput;
  return counter_groups::kTask;
}

/// Hadoop cuts a name that is over the limit to one less than the limit, counting UTF-16 units.
std::string_view cut(std::string_view name, size_t limit) {
  if (name.size() <= limit) return name;
  size_t units = 0;
  size_t end = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    if ((byte & 0xc0) == 0x80) continue;  // Inside a character.
    if (units < limit) end = i;
    units += byte >= 0xf0 ? 2 : 1;
    if (units > limit) return name.substr(0, end);
  }
  return name;
}

}  // namespace

size_t Counters::find_slot(std::string_view group, std::string_view name) const {
  const std::hash<std::string_view> hash;
  const size_t mask = slots_.size() - 1;
  for (size_t slot = (hash(group) * 31 + hash(name)) & mask;; slot = (slot + 1) & mask) {
    if (slots_[slot] == 0) return slot;
    const Entry& entry = entries_[slots_[slot] - 1];
    if (entry.name == name && entry.group == group) return slot;
  }
}

void Counters::grow() {
  slots_.assign(std::max(kFirstSlotCount, 2 * slots_.size()), 0);
  uint32_t count = 0;
  for (const Entry& entry : entries_) slots_[find_slot(entry.group, entry.name)] = ++count;
}

int64_t& Counters::at(std::string_view group, std::string_view name) {
  group = cut(group, kMaxGroupLength);
  name = cut(name, kMaxNameLength);
  if (slots_.empty()) grow();
  uint32_t& slot = slots_[find_slot(group, name)];
  if (slot != 0) return entries_[slot - 1].value;

  entries_.push_back({std::string(group), std::string(name)});
  slot = static_cast<uint32_t>(entries_.size());
  if (2 * entries_.size() > slots_.size()) grow();
  return entries_.back().value;
}

int64_t& Counters::at(TaskCounter counter) { return at(group_of(counter), name_of(counter)); }

int64_t Counters::get(std::string_view group, std::string_view name) const {
  if (slots_.empty()) return 0;
  const uint32_t slot = slots_[find_slot(cut(group, kMaxGroupLength), cut(name, kMaxNameLength))];
  return slot == 0 ? 0 : entries_[slot - 1].value;
}

int64_t Counters::get(TaskCounter counter) const {
  return get(group_of(counter), name_of(counter));
}

void Counters::merge(const Counters& other) {
  for (const Entry& entry : other.entries_) {
    int64_t& total = at(entry.group, entry.name);
    // Wraps around like Java's long, so the total does not depend on the order of tasks.
    total = static_cast<int64_t>(static_cast<uint64_t>(total) + static_cast<uint64_t>(entry.value));
  }
}

std::vector<Counters::Entry> Counters::entries() const {
  std::vector<Entry> sorted(entries_.begin(), entries_.end());
  std::sort(sorted.begin(), sorted.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.group, a.name) < std::tie(b.group, b.name);
  });
  return sorted;
}

}  // namespace tusk
