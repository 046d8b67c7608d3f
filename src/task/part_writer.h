#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "task/part_file.h"
#include "tusk/detail/file_sink.h"
#include "tusk/detail/task.h"

namespace tusk {

/// Writes records to a file, a piece at a time. Other workers may be writing other pieces.
class PartWriter final : public detail::FileSink {
 public:
  /// Holds up to `buffer_bytes` of a piece before it has to wait for its turn.
  PartWriter(detail::Task& task, size_t buffer_bytes);

  void begin_piece(PartFile& file, uint32_t piece);
  void end_piece(bool ends_file);

  void flush() override;

 private:
  enum class End { kNothing, kPiece, kFile };

  void drain(End end);
  std::string_view encode(BlockEncoder& encoder, End end);
  void write(std::string_view data, End end);

  detail::Task& task_;
  PartFile* file_ = nullptr;
  uint32_t piece_ = 0;
  std::optional<uint64_t> offset_;  ///< Set once it is this piece's turn to write.
  detail::Buffer joined_;
  detail::Buffer encoded_;
  std::vector<std::string_view> blocks_;
};

std::string field_separator(const Configuration& conf);

}  // namespace tusk
