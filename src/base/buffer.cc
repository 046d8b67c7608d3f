#include "tusk/detail/buffer.h"

#include <algorithm>
#include <new>

#include "base/pages.h"

namespace tusk::detail {
namespace {

constexpr size_t kFirstCapacity = 192;

/// From this capacity on, memory comes from the kernel: malloc would keep it after it is freed.
constexpr size_t kLargeCapacity = 128 * 1024;

/// A buffer is flushed once it has passed its expected size, by one record. Room for that costs
/// only addresses, whereas growing would hold the old bytes and their copy at once.
constexpr size_t kMinOvershoot = 64 * 1024;
constexpr size_t kMaxOvershoot = 16 << 20;

constexpr std::align_val_t kCacheLine{64};

char* allocate(size_t capacity) {
  const size_t size = capacity + Buffer::kSlack;
  if (capacity >= kLargeCapacity) return allocate_pages(size);
  return static_cast<char*>(std::memset(::operator new(size, kCacheLine), 0, size));
}

void release(char* memory, size_t capacity) {
  if (capacity >= kLargeCapacity) return free_pages(memory, capacity + Buffer::kSlack);
  ::operator delete(memory, kCacheLine);
}

}  // namespace

Buffer::Buffer(size_t expected_size)
    : begin_(allocate(kFirstCapacity)),
      end_(begin_),
      limit_(begin_ + kFirstCapacity),
      expected_size_(expected_size) {}

Buffer::~Buffer() { release(begin_, limit_ - begin_); }

Buffer::Memory Buffer::grown(Memory old, size_t used, size_t count, size_t expected_size) {
  const size_t old_capacity = old.limit - old.begin;
  size_t capacity = std::max(used + count, 2 * old_capacity);
  if (capacity >= kLargeCapacity)
    capacity =
        std::max(capacity, expected_size + std::clamp(expected_size, kMinOvershoot, kMaxOvershoot));
  char* memory = allocate(capacity);
  std::memcpy(memory, old.begin, used);
  release(old.begin, old_capacity);
  return {memory, memory + capacity};
}

}  // namespace tusk::detail
