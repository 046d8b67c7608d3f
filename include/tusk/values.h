#pragma once

#include <cstddef>
#include <span>
#include <string>  // Also declares the iterator tags, at a fraction of the cost of <iterator>.

namespace tusk {
namespace detail {

[[noreturn]] void fail_second_pass();

/// A group whose values are decoded a window at a time.
template <class V>
class ValueStream {
 public:
  virtual ~ValueStream() = default;

  /// The next window, which replaces the last. Empty when the group has ended.
  virtual std::span<const V> refill() = 0;

  /// Goes up when an iterator is made or advanced, which outdates all the others.
  size_t steps = 0;
};

}  // namespace detail

/// The values of one group, in input order: at least one, and perhaps more than fit in memory.
///
/// They stream past once, and going back to one fails the job. To keep a value, copy it; a
/// reference to it lasts only until the next step. To keep all:
/// `std::vector<V> all(values.begin(), values.end())`.
template <class V>
class Values {
 public:
  /// An input iterator. Advancing one outdates its copies.
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = V;
    using difference_type = std::ptrdiff_t;
    using pointer = const V*;
    using reference = const V&;

    Iterator() = default;

    [[gnu::always_inline]] const V& operator*() const {
      check_current();
      return *at_;
    }
    const V* operator->() const { return &**this; }

    [[gnu::always_inline]] Iterator& operator++() {
      check_current();
      ++at_;
      if (stream_ != nullptr) {
        steps_ = ++stream_->steps;
        if (at_ == end_) show(stream_->refill());
      }
      return *this;
    }
    void operator++(int) { ++*this; }

    [[gnu::always_inline]] bool operator==(const Iterator& other) const {
      return (at_ == end_) == (other.at_ == other.end_);
    }

   private:
    friend Values;

    [[gnu::always_inline]] void show(std::span<const V> window) {
      at_ = window.data();
      end_ = at_ + window.size();
    }

    /// An algorithm that keeps a position, such as std::max_element, would see a later value.
    [[gnu::always_inline]] void check_current() const {
      if (stream_ != nullptr && steps_ != stream_->steps) detail::fail_second_pass();
    }

    const V* at_ = nullptr;
    const V* end_ = nullptr;
    detail::ValueStream<V>* stream_ = nullptr;
    size_t steps_ = 0;
  };

  /// Only Tusk makes one. Without a stream, `window` is the whole group.
  explicit Values(std::span<const V> window, detail::ValueStream<V>* stream = nullptr)
      : window_(window), stream_(stream) {}

  /// Starts the one pass over the values.
  [[gnu::always_inline]] Iterator begin() const {
    Iterator first;
    first.show(window_);
    first.stream_ = stream_;
    first.check_current();
    if (stream_ != nullptr) first.steps_ = ++stream_->steps;
    return first;
  }

  /// Equals an iterator that has passed the last value.
  Iterator end() const { return {}; }

 private:
  std::span<const V> window_;
  detail::ValueStream<V>* stream_;
};

}  // namespace tusk
