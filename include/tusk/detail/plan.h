// What follows from the stages that a job names.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

#include "tusk/detail/folding.h"
#include "tusk/detail/key_codec.h"
#include "tusk/detail/key_order.h"
#include "tusk/detail/named_stages.h"

namespace tusk::detail {

/// Calls `use` with the fields that a key is ordered by.
template <class K, class Use>
decltype(auto) with_order_fields(const K& key, Use use) {
  if constexpr (DeclaresOrder<K>) {
    return with_order_fields(key.order(), use);
  } else if constexpr (Composite<K>) {
    return use(tie_fields(key));
  } else {
    return use(std::tie(key));
  }
}

template <class Named>
struct Plan {
  using Map = typename Named::Map;
  using Mappers = typename Named::InputMappers::template Prepend<Map>;
  using Partition = typename Named::Partition;
  using Sort = typename Named::Sort;
  using Group = typename Named::Group;
  using K = typename Map::OutputKey;
  using V = typename Map::OutputValue;

  /// A fold that reduces also combines.
  using Combine =
      std::conditional_t<std::is_void_v<typename Named::Combine> && Fold<typename Named::Reduce>,
                         typename Named::Reduce, typename Named::Combine>;

  /// A combiner without a reducer finishes its own work. Otherwise the output would depend on how
  /// often it happened to run.
  static constexpr bool kCombinerReduces =
      std::is_void_v<typename Named::Reduce> && !std::is_void_v<Combine>;
  using Reduce = std::conditional_t<kCombinerReduces, Combine, typename Named::Reduce>;

  /// The stage whose output types are the job's.
  using Last = std::conditional_t<ReducerClass<Reduce>, Reduce, Map>;

  static constexpr bool kNaturalEquality = std::is_void_v<Sort> || std::same_as<Sort, Reversed>;
  static constexpr bool kSortsBytes = std::is_void_v<Sort> && ordering<K>() <= Ordering::kDeclared;
  static constexpr bool kEqualKeysAreIdentical =
      kNaturalEquality && ordering<K>() == Ordering::kByFields;
  static constexpr bool kGroups = !std::is_void_v<Group> && !kCombinerReduces;

  /// The table forgets the order of records, so it serves only where that cannot show.
  static consteval bool uses_table() {
    if constexpr (std::is_void_v<Combine> || !kEqualKeysAreIdentical || !TableRecord<K, V> ||
                  PartitionsByValue<Partition>) {
      return false;
    } else if constexpr (std::same_as<Combine, Min> || std::same_as<Combine, Max>) {
      return ordering<V>() == Ordering::kByFields;
    } else {
      return true;
    }
  }

  static consteval bool can_partition() {
    if (!std::is_void_v<Partition> || kGroupFields<Group> > 0 || HasHash<K>) return true;
    return kNaturalEquality && std::is_void_v<Group> && hashable<K>();
  }

  /// A key's last field may lack an end mark, so it must not be one of the group's.
  static consteval bool groups_by_key_prefix() {
    if constexpr (kGroupFields<Group> > 0 && ordering<K>() <= Ordering::kDeclared) {
      const auto count = []<class Fields>(const Fields&) { return std::tuple_size<Fields>(); };
      return kGroupFields<Group> < decltype(with_order_fields(std::declval<K>(), count))::value;
    } else {
      return false;
    }
  }

  static bool less(const K& a, const K& b) {
    if constexpr (!std::is_void_v<Sort>) {
      return Sort()(a, b);
    } else if constexpr (HasLess<K> && !HasCompare<K> && !DeclaresOrder<K>) {
      return a < b;
    } else {
      return detail::compare(a, b) < 0;
    }
  }

  static bool same_key(const K& a, const K& b) { return !less(a, b) && !less(b, a); }

  static bool same_group(const K& a, const K& b) {
    if constexpr (kGroupFields<Group> > 0) {
      return with_order_fields(a, [&](const auto& ours) {
        return with_order_fields(b, [&](const auto& theirs) {
          bool same = true;
          for_each_index<kGroupFields<Group>>([&](auto i) {
            same = same && detail::compare(std::get<i>(ours), std::get<i>(theirs)) == 0;
          });
          return same;
        });
      });
    } else {
      return Group()(a, b);
    }
  }

  /// The default partitioner's hash: of the fields that the key is grouped by.
  static uint32_t hash(View<K> key) {
    if constexpr (kGroupFields<Group> > 0) {
      return with_order_fields(key, [](const auto& fields) {
        uint32_t result = 0;
        for_each_index<kGroupFields<Group>>([&](auto i) {
          static_assert(hashable<std::remove_cvref_t<decltype(std::get<i>(fields))>>(),
                        "a field that the job groups by has a hand-written comparison: give it "
                        "a hash() too");
          result = 31 * result + detail::hash(std::get<i>(fields));
        });
        return result;
      });
    } else if constexpr (hashable<K>()) {
      return detail::hash(key);
    } else {
      return 0;  // can_partition() is false, so the job is refused if it has several reducers.
    }
  }

  static void read_key(const Record& record, K& key) { KeyCodec<K>::read(record, key); }

  static size_t key_bytes_in_value(const Record& record) {
    K key{};
    return record.value_size - KeyCodec<K>::skip(record, key).remaining();
  }

  static bool records_share_group(const Record& a, const Record& b) {
    if constexpr (groups_by_key_prefix()) {
      // The ordered bytes of the first fields start every key of the group, and no other.
      static Buffer group;
      if (group.empty() || !a.key().starts_with(group.view())) encode_group(a, group);
      return b.key().starts_with(group.view());
    } else {
      return ask<Plan, &same_group>(a, b);
    }
  }

  static void encode_group(const Record& record, Buffer& bytes) {
    static K key;
    read_key(record, key);
    bytes.clear();
    with_order_fields(key, [&](const auto& fields) {
      for_each_index<kGroupFields<Group>>(
          [&](auto i) { write_ordered<false>(bytes, std::get<i>(fields)); });
    });
  }

  static std::string describe_key(const Record& record) {
    K key{};
    KeyCodec<K>::read(record, key);
    return describe(key);
  }
};

}  // namespace tusk::detail
