// Cuts lines into pieces. The pieces are views of the line, which must outlive them.
#pragma once

#include <cstddef>
#include <string_view>

#include "tusk/detail/scan.h"
#include "tusk/parse.h"

namespace tusk {

/// What `words` returns: a range of std::string_view.
class Words {
 public:
  /// Yields each piece as a std::string_view.
  using Iterator = detail::PieceIterator<detail::WordCutter>;

  /// The same as `words(text)`.
  explicit Words(std::string_view text) : text_(text) {}

  /// Starts at the first piece. The range can be passed over again.
  [[gnu::always_inline]] Iterator begin() const { return Iterator(detail::WordCutter(text_)); }

  /// The same for every range.
  static Iterator end() { return {}; }

 private:
  std::string_view text_;
};

/// What `fields` and `split` return: a range of std::string_view that can also be indexed.
class Fields {
 public:
  /// Yields each piece as a std::string_view.
  using Iterator = detail::PieceIterator<detail::Cutter>;

  /// With `none`, there are no fields, not even an empty one.
  Fields(std::string_view text, char separator, bool none = false)
      : text_(text), separator_(separator), none_(none) {}

  /// Starts at the first piece. The range can be passed over again.
  [[gnu::always_inline]] Iterator begin() const {
    return Iterator(none_ ? detail::Cutter() : detail::Cutter(text_, separator_));
  }

  /// The same for every range.
  static Iterator end() { return {}; }

  /// Counts the fields, in a pass over the text.
  size_t size() const {
    size_t count = 0;
    for (auto field = begin(); field != end(); ++field) ++count;
    return count;
  }

  /// The field at `index`, counted from 0. Throws ParseError if there are too few.
  std::string_view operator[](size_t index) const {
    size_t count = 0;
    for (const std::string_view field : *this) {
      if (count++ == index) return field;
    }
    detail::fail_missing_field(index, count, separator_);
  }

  /// The same, parsed as a T.
  template <class T>
  T get(size_t index) const {
    T value{};
    detail::parse_field((*this)[index], index, value);
    return value;
  }

 private:
  std::string_view text_;
  char separator_;
  bool none_;
};

/// The runs of bytes between spaces, tabs, line ends and form feeds: Java's StringTokenizer.
inline Words words(std::string_view text) { return Words(text); }

/// Every field between separators, empty ones too.
inline Fields fields(std::string_view text, char separator = '\t') { return {text, separator}; }

/// Java's `split` at one character: like `fields`, but empty fields at the end are dropped, except
/// that empty text is one empty field.
inline Fields split(std::string_view text, char separator) {
  const bool was_empty = text.empty();
  while (text.ends_with(separator)) text.remove_suffix(1);
  return {text, separator, text.empty() && !was_empty};
}

// The pieces of a temporary string would point at freed memory: put it in a variable first.
template <detail::TemporaryString Text>
void words(Text&& temporary_would_be_freed) = delete;
template <detail::TemporaryString Text>
void fields(Text&& temporary_would_be_freed, char separator = '\t') = delete;
template <detail::TemporaryString Text>
void split(Text&& temporary_would_be_freed, char separator) = delete;

}  // namespace tusk
