// Memory straight from the kernel. It starts as zeros, and costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

namespace tusk {

inline constexpr size_t kHugePage = 2 << 20;

/// Private memory, in huge pages where it is large enough: faulting in small pages one by one can
/// take as long as the job itself. Throws std::bad_alloc.
char* allocate_pages(size_t size);

/// Memory that processes forked later share with this one. Throws std::bad_alloc.
char* allocate_shared_pages(size_t size);

void free_pages(char* pages, size_t size);

/// Gives the whole pages inside a range of private memory back. They read as zeros afterwards.
void release_pages(const void* start, size_t size);

/// An array that processes forked later share with this one.
template <class T>
class SharedArray {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  explicit SharedArray(size_t count)
      : size_((count + 1) * sizeof(T)), pages_(allocate_shared_pages(size_)) {
    if constexpr (!std::is_trivially_default_constructible_v<T>) {
      for (size_t i = 0; i < count; ++i) new (pages_ + i * sizeof(T)) T();
    }
  }
  SharedArray(const SharedArray&) = delete;
  SharedArray& operator=(const SharedArray&) = delete;
  ~SharedArray() { free_pages(pages_, size_); }

  T& operator[](size_t index) const { return std::launder(reinterpret_cast<T*>(pages_))[index]; }

 private:
  size_t size_;  ///< With a spare element, since nothing can be mapped with a size of 0.
  char* pages_;
};

}  // namespace tusk
