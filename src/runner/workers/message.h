// Passes plain structs from a worker to its parent.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tusk/counters.h"
#include "tusk/data.h"
#include "tusk/detail/bytes_of.h"

namespace tusk {

template <class T>
std::string pack(const T& message) {
  return detail::bytes_of(message);
}

template <class T>
T unpack(std::string_view bytes) {
  return DataInput(bytes).read<T>();
}

using CounterList = std::vector<Counters::Entry>;

inline void add_counters(Counters& total, const CounterList& list) {
  Counters listed;
  for (const auto& [group, name, value] : list) listed.at(group, name) = value;
  total.merge(listed);
}

}  // namespace tusk
