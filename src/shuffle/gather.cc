#include "shuffle/gather.h"

#include <algorithm>

namespace tusk {

std::span<detail::Record> Gather::next() {
  if (entries_.empty() && sort_ != nullptr) entries_ = sort_->next();
  const size_t count = std::min(batch_.size(), entries_.size());
  const char* const records = records_;
  const std::span<const detail::SortEntry> entries = entries_.first(count);
  entries_ = entries_.subspan(count);
  // A sort has fetched the records of a short stretch, but not those of a long one.
  const std::span<const detail::SortEntry> ahead = entries_.first(std::min(count, entries_.size()));
  for (size_t i = 0; i < count; ++i) {
    if (i < ahead.size()) {
      __builtin_prefetch(records + ahead[i].offset);
      __builtin_prefetch(records + ahead[i].offset + ahead[i].key_size + 32);
    }
    batch_[i] = detail::Record::at(records + entries[i].offset);
  }
  return {batch_.data(), count};
}

}  // namespace tusk
