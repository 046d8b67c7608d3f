#include "cli/text_command.h"

#include <unistd.h>

#include <array>
#include <memory>
#include <utility>

#include "base/errors.h"
#include "base/write_all.h"
#include "cli/local_shell.h"
#include "codec/decompressed_file.h"
#include "format/sequence_file/text_reader.h"
#include "fs/glob.h"
#include "fs/path.h"

namespace tusk::cli {
namespace {

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) throw_errno("Cannot write to standard output");
}

void print_sequence_file(InputFile& file, const FileStatus& status, const Configuration& conf) {
  SequenceTextReader reader(conf);
  reader.reset(file, {.path = status.path, .length = status.size});
  detail::Buffer lines;
  for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
    lines.clear();
    for (const detail::InputRecord& record : batch) {
      lines.append(record.bytes);
      lines.append_raw('\n');
    }
    print(lines.view());
  }
}

void print_bytes(InputFile& file) {
  std::array<char, 128 * 1024> chunk;
  for (size_t offset = 0, size = chunk.size(); size == chunk.size(); offset += size) {
    size = file.read(offset, chunk.data(), chunk.size());
    print({chunk.data(), size});
  }
}

// As in Hadoop, SequenceFiles and gzip are known by their content, and other codecs by extension.
void print_file(std::unique_ptr<InputFile> stored, const FileStatus& status,
                const Configuration& conf) {
  auto file = decompress_file(std::move(stored), status.path, nullptr);
  std::array<char, 4> bytes{};
  const std::string_view start(bytes.data(), file->read(0, bytes.data(), bytes.size()));
  if (SequenceHeader::starts(start)) return print_sequence_file(*file, status, conf);
  const Codec* const codec =
      start.starts_with("\x1f\x8b") ? &codec_for_class("gzip") : codec_for_path(status.path);
  if (codec != nullptr) file = decompress_file(std::move(file), status.path, codec);
  print_bytes(*file);
}

}  // namespace

int print_as_text(std::vector<std::string> patterns, const Configuration& conf) {
  LocalShell shell("text", {}, std::move(patterns));
  FileSystems file_systems(conf);
  for (const std::string& operand : shell.operands()) {
    shell.attempt([&] {
      const std::string pattern = file_systems.qualify(operand);
      FileSystem& file_system = file_systems.of(pattern);
      const std::vector<FileStatus> matches = glob(file_system, pattern);
      if (matches.empty()) Item{{}, operand}.fail("No such file or directory");
      for (const FileStatus& match : matches) {
        if (is_checksum_file(base_name(match.path))) continue;
        shell.attempt([&] {
          if (match.type == FileType::kDirectory) Item{{}, match.path}.fail("Is a directory");
          print_file(file_system.open(match.path), match, conf);
        });
      }
    });
  }
  return shell.status();
}

}  // namespace tusk::cli
