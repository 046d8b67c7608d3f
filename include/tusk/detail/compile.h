// Turns a job's stages into a Program.
#pragma once

#include <typeinfo>

#include "tusk/detail/map_stage.h"
#include "tusk/detail/plan.h"
#include "tusk/detail/program.h"
#include "tusk/detail/reduce_stage.h"
#include "tusk/formats.h"

namespace tusk::detail {

template <class Named>
consteval Program compile() {
  using P = Plan<Named>;
  Program program{
      .name = [] { return typeid(Named).name(); },
      .input_shape = &input_shape<P>,
      .make_map_stage = &make_map_stage<P>,
      .map_only = &map_only<P>,
      .combine = nullptr,
      .reduce = &reduce<P>,
      .order = nullptr,
      .same_group = nullptr,
      .key_bytes_in_value = nullptr,
      .describe_key = &P::describe_key,
      .map_output = &kRecordTypes<typename P::K, typename P::V>,
      .reduce_output = &kRecordTypes<typename P::Last::OutputKey, typename P::Last::OutputValue>,
      .make_output_format = nullptr,
      .output_format_types = nullptr,
      .uses_table = P::uses_table(),
      .stateless_reduce = !ReducerClass<typename P::Reduce> || ParallelReducer<typename P::Reduce>,
      .groups_are_ranges = !P::kGroups || (P::kSortsBytes && kGroupFields<typename P::Group> > 0),
      .stateless_map = kAllStateless<typename P::Mappers>,
      .has_partitioner = !std::is_void_v<typename P::Partition>,
      .can_partition = P::can_partition()};
  if constexpr (!std::is_void_v<typename P::Combine>) {
    program.combine = &combine_sorted<P>;
    program.combiner_folds = Fold<typename P::Combine>;
  }
  if constexpr (!P::kSortsBytes) program.order = &kKeyOrder<P>;
  if constexpr (P::kGroups) program.same_group = &P::records_share_group;
  if constexpr (!P::kSortsBytes || P::kGroups) program.key_bytes_in_value = &P::key_bytes_in_value;
  if constexpr (OutputFormatClass<typename Named::Write>) {
    using Format = typename Named::Write;
    program.make_output_format = []() -> std::unique_ptr<AnyOutputFormat> {
      return std::make_unique<Format>();
    };
    program.output_format_types =
        &kRecordTypes<typename Format::InputKey, typename Format::InputValue>;
  }
  return program;
}

template <class Named>
struct Compiled {
  static constexpr Program kProgram = compile<Named>();
  static inline const bool registered = register_program(kProgram);
};

template <class Named>
const Program& program_of() {
  static_cast<void>(Compiled<Named>::registered);  // Naming it is what makes it run before main.
  return Compiled<Named>::kProgram;
}

template <class Format>
struct CompiledInputFormat {
  static inline const bool registered =
      register_input_format(typeid(Format).name(), []() -> InputFormat* { return new Format(); });
};

/// The name under which the engine finds the user's format.
template <class Format>
const char* input_format_name() {
  static_cast<void>(CompiledInputFormat<Format>::registered);
  return typeid(Format).name();
}

}  // namespace tusk::detail
