#include "shuffle/merger.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "shuffle/merge_rules.h"

namespace tusk {

using detail::Record;

class Merger::Tournament {
 public:
  virtual ~Tournament() = default;

  /// Fills the start of `batch`, and says how much. Nothing means the end, unless `resign` is true.
  virtual size_t fill(std::span<Record> batch) = 0;

  /// If its rule is outgrown, puts back the records that it has not handed out.
  virtual bool resign() = 0;
};

namespace {

static_assert(Merger::kMaxSlices == Head<1>::kInputMask + 1);

/// Larger reads would push other inputs out of the cache and save few system calls.
constexpr size_t kMaxReadBytes = 64 * 1024;
constexpr size_t kCachedBytes = 2 << 20;
constexpr size_t kEfficientReadBytes = 16 * 1024;
constexpr size_t kMinReadBytes = 256;

template <class Rule>
class TournamentOf final : public Merger::Tournament {
  using Head = typename Rule::Head;

 public:
  TournamentOf(Rule rule, std::span<SliceReader> readers)
      : rule_(rule),
        readers_(readers),
        inputs_(readers.size()),
        losers_(std::bit_ceil(readers.size())) {
    winner_ = build(1);
  }

  size_t fill(std::span<Record> batch) override {
    if (std::exchange(starved_, false)) {
      const uint32_t input = winner_.input();
      winner_ = replay(rule_, inputs_.data(), losers_, advance(input), input);
    }
    // Copies, because any member might be changed by storing a byte.
    Rule rule = rule_;
    Head winner = winner_;
    Input* const inputs = inputs_.data();
    const std::span<Head> losers = losers_;
    const uint64_t records = records_;
    Record* to = batch.data();
    for (Record* const end = to + batch.size();
         to != end && !winner.is_exhausted() && !rule.outgrown(records);) {
      const uint32_t input = winner.input();
      Input& from = inputs[input];
      *to = Record::at(from.current);
      to++->source = static_cast<uint16_t>(input);
      if (from.following == nullptr) [[unlikely]] {
        starved_ = true;  // A refill would move records that this batch points at.
        break;
      }
      from.current = from.following;
      rule.enter(Record::at(from.current), input);
      // A key that repeats wins again, with no matches to play.
      if (!Rule::repeats(from.following_head, winner))
        winner = replay(rule, inputs, losers, from.following_head, input);
      look_ahead(rule, from, input);
    }
    rule_ = rule;
    winner_ = winner;
    records_ += to - batch.data();
    return to - batch.data();
  }

  bool resign() override {
    if (!rule_.outgrown(records_)) return false;
    for (size_t i = 0; i < inputs_.size(); ++i)
      readers_[i].unread = {inputs_[i].current, inputs_[i].unread.end};
    return true;
  }

 private:
  /// Each input is read one record ahead, so that parsing does not hold up the matches.
  struct alignas(64) Input {
    const char* current;
    const char* following;  ///< Null if it is not in the buffer yet.
    Unread unread;
    Head following_head;
  };

  [[gnu::always_inline]] static void look_ahead(Rule& rule, Input& from, uint32_t input) {
    if (Record record; from.unread.take(record)) [[likely]] {
      from.following = record.start;
      from.following_head = rule.head_of(record, input);
    } else {
      from.following = nullptr;
    }
  }

  /// Moves an input that has nothing ahead on to its next record, reading as needed.
  Head advance(uint32_t input) {
    Input& from = inputs_[input];
    SliceReader& reader = readers_[input];
    reader.unread = from.unread;
    Record record{};
    const bool found = reader.take(record);
    from.unread = reader.unread;
    from.current = found ? record.start : from.unread.next;
    if (!found) return Head::exhausted(input);
    rule_.enter(record, input);
    look_ahead(rule_, from, input);
    return rule_.head_of(record, input);
  }

  static auto keys_of(const Input* inputs) {
    return [=](uint32_t input) { return Record::at(inputs[input].current).key(); };
  }

  /// Starts the inputs below `node`, plays their matches and returns the winner.
  Head build(size_t node) {
    if (node >= losers_.size()) {
      const auto input = static_cast<uint32_t>(node - losers_.size());
      if (input >= inputs_.size()) return Head::exhausted(input);
      inputs_[input].unread = readers_[input].unread;
      return advance(input);
    }
    Head winner = build(2 * node);
    losers_[node] = build(2 * node + 1);
    rule_.play(winner, losers_[node], keys_of(inputs_.data()));
    return winner;
  }

  /// Plays an input's new head up the tree and returns the winner.
  [[gnu::always_inline]] static Head replay(Rule& rule, const Input* inputs, std::span<Head> losers,
                                            Head head, uint32_t input) {
    for (size_t node = (losers.size() + input) / 2; node > 0; node /= 2) {
      Head other = losers[node];
      rule.play(head, other, keys_of(inputs));
      losers[node] = other;
    }
    return head;
  }

  Rule rule_;
  const std::span<SliceReader> readers_;
  std::vector<Input> inputs_;
  std::vector<Head> losers_;  ///< Node n has the children 2n and 2n + 1.
  Head winner_{};
  uint64_t records_ = 0;
  bool starved_ = false;  ///< The winner has been handed out, and its input needs a refill.
};

}  // namespace

Merger::Merger(const detail::KeyOrder* order, size_t buffer_bytes)
    : keys_(order != nullptr ? order->make_keys() : nullptr), buffer_bytes_(buffer_bytes) {}

Merger::~Merger() = default;

void Merger::open(std::span<const Slice> slices, size_t shared_bytes) {
  const size_t count = slices.size();
  if (count > reader_capacity_) {
    all_readers_ = std::make_unique<SliceReader[]>(count);
    reader_capacity_ = count;
  }
  readers_ = {all_readers_.get(), count};
  // A buffer can double when it grows, hence the halving.
  const size_t cached_bytes = std::max(kCachedBytes, count * kEfficientReadBytes);
  const size_t total_bytes = std::min(buffer_bytes_ / 2, cached_bytes);
  for (size_t i = 0; i < count; ++i)
    readers_[i].open(slices[i], std::clamp(total_bytes / count, kMinReadBytes, kMaxReadBytes));
  if (keys_) keys_->reset(count);
  shared_bytes_ = shared_bytes;
  outgrown_rules_ = 0;
  start_tournament();
}

void Merger::start_tournament() {
  const auto start = [&]<class Rule>(Rule rule) {
    tournament_ = std::make_unique<TournamentOf<Rule>>(rule, readers_);
  };
  if (keys_) return start(UserRule(*keys_));
  switch (outgrown_rules_) {
    case 0:
      return start(ByteRule<1, LongKeys::kGiveUp>(shared_bytes_));
    case 1:
      return start(ByteRule<2, LongKeys::kGiveUp>(shared_bytes_));
    case 2:
      return start(ByteRule<2, LongKeys::kCompareIfFew>(shared_bytes_));
    default:
      return start(ByteRule<4, LongKeys::kCompare>(shared_bytes_));
  }
}

std::span<Record> Merger::next() {
  while (true) {
    const size_t count = tournament_->fill(batch_);
    if (count > 0 || !tournament_->resign()) return {batch_.data(), count};
    ++outgrown_rules_;
    start_tournament();
  }
}

}  // namespace tusk
