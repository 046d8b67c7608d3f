#include "tusk/files.h"

#include <fmt/format.h>

#include "codec/decompressed_file.h"
#include "fs/path.h"
#include "runner/make_parents.h"
#include "runner/session.h"
#include "tusk/error.h"

namespace tusk {
namespace {

/// A path, with the file system that holds it.
struct Place {
  Place(const Configuration& conf, const std::string& given)
      : file_systems(conf), path(file_systems.qualify(given)), files(file_systems.of(path)) {}

  FileSystems file_systems;
  std::string path;
  FileSystem& files;
};

}  // namespace

bool Files::exists(const std::string& path) const {
  const Place place(conf_, session_->stand_ins().find(conf_, path));
  return place.files.status(place.path).has_value();
}

std::vector<Files::Entry> Files::list(const std::string& directory) const {
  const Place place(conf_, session_->stand_ins().find(conf_, directory));
  const bool remote_default = parse_uri(FileSystems(conf_).qualify("/")).has_value();
  std::vector<Entry> entries;
  for (const FileStatus& entry : place.files.list(place.path, "")) {
    entries.push_back({remote_default ? as_uri(entry.path) : entry.path, entry.size,
                       entry.type == FileType::kDirectory});
  }
  return entries;
}

std::string Files::read(const std::string& path) const {
  constexpr size_t kChunk = 1 << 20;
  Place place(conf_, session_->stand_ins().find(conf_, path));
  const auto file = open_decompressed(place.file_systems, place.path);
  std::string bytes;
  for (size_t count = kChunk; count == kChunk;) {
    const size_t size = bytes.size();
    bytes.resize(size + kChunk);
    count = file->read(size, bytes.data() + size, kChunk);
    bytes.resize(size + count);
  }
  return bytes;
}

void Files::write(const std::string& path, std::string_view bytes) const {
  if (session_->rehearses()) session_->stand_ins().make_writable(conf_, path);
  const Place place(conf_, session_->stand_ins().find(conf_, path));
  std::vector<std::string> made;
  make_parents(place.files, place.path, made);
  const auto file = place.files.create(place.path);
  try {
    file->write(0, bytes);
    file->close();
  } catch (const Error&) {
    place.files.remove(place.path);
    throw;
  }
}

void Files::rename(const std::string& from, const std::string& to) const {
  if (session_->rehearses()) return session_->stand_ins().rename(conf_, from, to);
  Place place(conf_, from);
  const std::string target = place.file_systems.qualify(to);
  if (root_path(target) != root_path(place.path)) {
    throw Error(
        fmt::format("Cannot rename {} to {}, which is on another file system", place.path, target));
  }
  if (!place.files.rename(place.path, target)) {
    throw Error(fmt::format("Cannot rename {} to {}, which already exists", place.path, target));
  }
}

void Files::remove(const std::string& path) const {
  const Place place(conf_, path);
  if (place.path == root_path(place.path)) throw Error("Refusing to remove the root " + place.path);
  if (session_->rehearses()) return session_->stand_ins().clear(conf_, path);
  place.files.remove(place.path);
}

}  // namespace tusk
