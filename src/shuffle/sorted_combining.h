// Writes the records of a sorted buffer to a segment, through the job's combiner if it has one.
#pragma once

#include "shuffle/segment_writer.h"
#include "shuffle/trial.h"
#include "tusk/detail/program.h"

namespace tusk {

void write_sorted(const detail::Program& program, detail::Task& task, Trial::Combining combining,
                  detail::RecordSource& sorted, SegmentWriter& writer);

}  // namespace tusk
