#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/descriptor.h"
#include "base/write_all.h"
#include "cli/local_commands.h"
#include "fs/local_file_system.h"
#include "fs/path.h"

namespace tusk::cli {
namespace {

namespace fs = std::filesystem;

// An empty path is standard input.
void append(const Item& source, int out, const Item& target) {
  const Descriptor in(source.path.empty() ? ::dup(STDIN_FILENO)
                                          : ::open(source.path.c_str(), O_RDONLY));
  source.check(static_cast<bool>(in));
  std::array<char, 1 << 17> buffer;
  while (const ssize_t size = ::read(in.get(), buffer.data(), buffer.size())) {
    source.check(size > 0);
    target.check(write_all(out, {buffer.data(), static_cast<size_t>(size)}));
  }
}

// What an interrupted copy has left is about to be overwritten, so it cannot also be read.
void refuse_as_source(const fs::path& partial, const std::vector<Item>& sources) {
  for (const Item& source : sources) {
    std::error_code missing;
    if (fs::equivalent(source.path, partial, missing)) {
      source.fail("Is an unfinished copy of the target; rename or remove it");
    }
  }
}

// Writes under Hadoop's temporary name, so that `target` is never seen half done.
void write_file(const std::vector<Item>& sources, std::string_view after_each, const Item& target) {
  // A device or a pipe, such as /dev/stdout, is written to and not replaced.
  const bool in_place = fs::is_other(target.path);
  const fs::path partial = target.path.string() + (in_place ? "" : "._COPYING_");
  if (!in_place && fs::exists(partial)) refuse_as_source(partial, sources);
  const int how = in_place ? 0 : O_CREAT | O_TRUNC | O_NOFOLLOW;
  const Descriptor out(::open(partial.c_str(), O_WRONLY | how, 0666));
  target.check(static_cast<bool>(out));
  try {
    for (const Item& source : sources) {
      append(source, out.get(), target);
      target.check(write_all(out.get(), after_each));
    }
    if (in_place) return;
    // A network file system may report a failed write only when a descriptor is closed.
    target.check(::close(::dup(out.get())) == 0);
    target.check(::rename(partial.c_str(), target.path.c_str()) == 0);
  } catch (...) {
    if (!in_place) ::unlink(partial.c_str());
    throw;
  }
  target.drop_checksum();
}

void refuse_into_itself(const Item& source, const Item& target) {
  if (is_within(fs::weakly_canonical(target.path).string(), fs::canonical(source.path).string())) {
    source.fail("to `" + target.shown + "': is the same file, or inside it");
  }
}

void copy_item(LocalShell& shell, const Item& source, const Item& target) {
  if (!source.path.empty()) refuse_into_itself(source, target);
  if (!fs::is_directory(source.path)) {
    if (fs::exists(target.path) && !shell.has("-f")) target.fail("File exists");
    return write_file({source}, "", target);
  }
  if (fs::exists(target.path) && !fs::is_directory(target.path)) target.fail("Is not a directory");
  const std::vector<Item> children = source.children();
  fs::create_directory(target.path);
  for (const Item& child : children) {
    if (fs::is_symlink(child.path) && fs::is_directory(child.path) &&
        is_within(fs::canonical(source.path).string(), fs::canonical(child.path).string())) {
      shell.attempt([&] { child.fail("Is a link to a directory that holds it"); });
    } else {
      shell.attempt([&] { copy_item(shell, child, target.child(child.path.filename())); });
    }
  }
}

// Waits until `copy` and its name are on the disk, so that a crash cannot lose it with its source.
void save(const Item& copy) {
  LocalFileSystem files;
  if (fs::is_directory(copy.path)) {
    files.sync_tree(copy.path);
  } else {
    const Descriptor file(::open(copy.path.c_str(), O_RDONLY));
    copy.check(file && ::fsync(file.get()) == 0);
  }
  files.sync_names(fs::canonical(copy.path).parent_path());
}

// Gives `action` each source and its place: in the last operand if that is a directory, or at it.
void for_each_transfer(LocalShell& shell,
                       void (*action)(LocalShell&, const Item& source, const Item& target)) {
  const auto operands = shell.operands();
  const Item target = Item::literal(operands.back());
  if (shell.name() == "put" && operands.size() == 2 && operands.front() == "-") {
    return action(shell, {"", "-"}, target);
  }
  const std::vector<Item> sources = shell.expand(operands.first(operands.size() - 1));
  const bool into = fs::is_directory(target.path);
  if (!into && (sources.size() > 1 || operands.back().ends_with('/'))) {
    target.fail(fs::exists(target.path) ? "Is not a directory" : "No such file or directory");
  }
  for (const Item& source : sources) {
    shell.attempt(
        [&] { action(shell, source, into ? target.child(source.path.filename()) : target); });
  }
}

}  // namespace

void cat(LocalShell& shell) {
  shell.for_each_match([](const Item& item) { append(item, STDOUT_FILENO, {"", "stdout"}); });
}

void copy(LocalShell& shell) { for_each_transfer(shell, copy_item); }

void merge(LocalShell& shell) {
  const auto operands = shell.operands();
  std::vector<Item> files;
  for (const Item& item : shell.expand(operands.first(operands.size() - 1))) {
    for (Item& part : fs::is_directory(item.path) ? item.children() : std::vector{item}) {
      if (!fs::is_directory(part.path)) files.push_back(std::move(part));
    }
  }
  if (shell.status() != 0) return;
  write_file(files, shell.has("-nl") ? "\n" : "", Item::literal(operands.back()));
}

void move(LocalShell& shell) {
  for_each_transfer(shell, [](LocalShell& running, const Item& source, const Item& target) {
    if (fs::exists(fs::symlink_status(target.path))) target.fail("File exists");
    refuse_into_itself(source, target);
    if (::rename(source.path.c_str(), target.path.c_str()) != 0) {
      target.check(errno == EXDEV);
      copy_item(running, source, target);
      if (running.status() != 0) return;
      save(target);
      fs::remove_all(source.path);
    }
    source.drop_checksum();
  });
}

}  // namespace tusk::cli
