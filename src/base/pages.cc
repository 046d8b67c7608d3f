#include "base/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace tusk {
namespace {

char* map(size_t size, int sharing) {
  void* pages =
      ::mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(pages);
}

}  // namespace

char* allocate_pages(size_t size) {
  if (size < kHugePage) return map(size, MAP_PRIVATE);
  // Huge pages must be aligned, so map one more and trim both ends.
  const auto page = static_cast<size_t>(::getpagesize());
  size = (size + page - 1) / page * page;
  char* mapped = map(size + kHugePage, MAP_PRIVATE);
  const size_t before = -reinterpret_cast<uintptr_t>(mapped) % kHugePage;
  if (before > 0) ::munmap(mapped, before);
  ::munmap(mapped + before + size, kHugePage - before);
  ::madvise(mapped + before, size, MADV_HUGEPAGE);  // Only advice: small pages work too.
  return mapped + before;
}

char* allocate_shared_pages(size_t size) { return map(size, MAP_SHARED); }

void free_pages(char* pages, size_t size) { ::munmap(pages, size); }

void release_pages(const void* start, size_t size) {
  const auto page = static_cast<size_t>(::getpagesize());
  const size_t before = std::min(size, -reinterpret_cast<uintptr_t>(start) % page);
  ::madvise(static_cast<char*>(const_cast<void*>(start)) + before, (size - before) / page * page,
            MADV_DONTNEED);
}

}  // namespace tusk
