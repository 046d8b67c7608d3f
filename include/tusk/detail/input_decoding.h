// Gives a mapper its input in the types that it declares.
#pragma once

#include <span>
#include <string_view>

#include "tusk/data.h"
#include "tusk/detail/record_shape.h"
#include "tusk/detail/task.h"
#include "tusk/parse.h"
#include "tusk/writables.h"

namespace tusk::detail {

[[noreturn]] void fail_unread_bytes(size_t count);
[[noreturn]] void fail_not_from_text();

template <class M>
concept TakesPairs = requires { typename M::InputKey; };

template <class M>
concept TakesRows = requires { typename M::InputRow; };

template <class T>
concept TextField = String<T> || (Scalar<T> && !std::is_enum_v<T>);

template <class T>
consteval bool text_row() {
  if constexpr (Composite<T>) {
    bool all = kFieldCount<T> > 0;
    for_each_index<kFieldCount<T>>([&](auto i) { all = all && TextField<FieldType<T, i>>; });
    return all;
  } else {
    return false;
  }
}

template <class T>
[[gnu::always_inline]] inline void decode_field(std::string_view field, size_t index, bool binary,
                                                T& value) {
  if (binary) {
    DataInput in(field);
    in.read(value);
    if (in.remaining() != 0) fail_unread_bytes(in.remaining());
  } else if constexpr (TextField<T>) {
    parse_field(field, index, value);
  } else if constexpr (text_row<T>()) {
    value = parse<T>(field);
  } else if constexpr (!std::same_as<T, Nothing>) {
    fail_not_from_text();
  }
}

template <class M>
RecordShape shape_of() {
  if constexpr (TakesPairs<M>) {
    return {RecordShape::kPair, 2, java_class<Stored<typename M::InputKey>>(),
            java_class<Stored<typename M::InputValue>>()};
  } else if constexpr (!TakesRows<M>) {
    return {};
  } else if constexpr (Composite<typename M::InputRow>) {
    return {RecordShape::kRow, kFieldCount<typename M::InputRow>};
  } else {
    return {RecordShape::kRow, 1};
  }
}

/// Calls `mapper.map` on records. What it decodes into is reused from one to the next.
template <class M>
struct Feeder {
  static void feed(M& mapper, InputSource& /*input*/, const InputRecord& record,
                   typename M::Context& context) {
    mapper.detail::template Exactly<M>::map(record.bytes, context);
  }
};

template <TakesPairs M>
struct Feeder<M> {
  void feed(M& mapper, InputSource& input, const InputRecord& record,
            typename M::Context& context) {
    const auto fields = input.fields(record);
    decode_field(fields[0], 0, input.binary, key);
    decode_field(fields[1], 1, input.binary, value);
    mapper.detail::template Exactly<M>::map(key, value, context);
  }

  typename M::InputKey key{};
  typename M::InputValue value{};
};

template <TakesRows M>
struct Feeder<M> {
  void feed(M& mapper, InputSource& input, const InputRecord& record,
            typename M::Context& context) {
    const auto fields = input.fields(record);
    if constexpr (Composite<typename M::InputRow>) {
      for_each_field(row, [&](auto& field, auto i)
                              TUSK_INLINE { decode_field(fields[i], i, input.binary, field); });
    } else {
      decode_field(fields[0], kWholeText, input.binary, row);
    }
    mapper.detail::template Exactly<M>::map(row, context);
  }

  typename M::InputRow row{};
};

}  // namespace tusk::detail
