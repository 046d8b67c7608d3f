#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tusk {
namespace detail {

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

template <class T>
concept IntegerSetting = std::integral<T> && !OneOf<T, bool, char> && sizeof(T) <= sizeof(int64_t);

/// The types that a setting can be read as.
template <class T>
concept SettingType =
    IntegerSetting<T> || OneOf<T, std::string, bool, float, double, std::vector<std::string>>;

}  // namespace detail

/// A job's settings: text values by name, as in Hadoop. A deprecated Hadoop name is an alias of its
/// current one. Reading is cheap enough to do for every record, and safe from several threads.
///
/// Every getter expands `${other.key}`, `${env.NAME}` and `${user.name}`, and throws Error if the
/// references form a cycle or the value is not of the type asked for.
class Configuration {
 public:
  /// A name and its value.
  using Entry = std::pair<std::string, std::string>;

  /// The value of `key`, if it is set.
  std::optional<std::string> find(std::string_view key) const;

  /// The value of a required setting. Throws Error if it is not set.
  ///
  /// A string comes back as it is; the other types ignore the spaces around it. Integers are
  /// decimal or `0x` hex and must fit T. Lists are cut at commas and newlines.
  template <detail::SettingType T = std::string>
  T get(std::string_view key) const {
    std::optional<T> value = read<T>(key);
    if (!value) throw_unset(key);
    return *std::move(value);
  }

  /// The value of `key`, or `fallback` if it is not set.
  template <detail::SettingType T>
  T get(std::string_view key, T fallback) const {
    return read<T>(key).value_or(std::move(fallback));
  }
  std::string get(std::string_view key, std::string_view fallback) const;

  /// A size such as `4096`, `64k` or `2G`; the suffixes k, m, g, t, p and e are powers of 1024.
  uint64_t get_bytes(std::string_view key, uint64_t fallback) const;

  /// Sets `key`, replacing its value. Throws Error if the name is empty.
  void set(std::string_view key, std::string_view value);

  /// Stores a bool, a character or a number as the text that Java would print.
  template <class T>
    requires detail::IntegerSetting<T> || detail::OneOf<T, bool, char, float, double>
  void set(std::string_view key, T value) {
    if constexpr (detail::IntegerSetting<T>) {
      set(key, std::to_string(value));
    } else {
      set(key, to_text(value));
    }
  }

  /// Copies in every setting of `later`, whose values win.
  void merge(const Configuration& later);

  /// All settings, unexpanded and sorted by their current names. Valid until the next change.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  template <class T>
  std::optional<T> read(std::string_view key) const {
    using Limits = std::numeric_limits<T>;
    if constexpr (!detail::IntegerSetting<T>) {
      return read_as<T>(key);
    } else if (const auto bits = read_integer(key, Limits::min(), Limits::max())) {
      return static_cast<T>(*bits);
    } else {
      return std::nullopt;
    }
  }

  /// Compiled for each SettingType that is not an integer.
  template <class T>
  std::optional<T> read_as(std::string_view key) const;

  /// The two's complement bits of an integer in [min, max].
  std::optional<uint64_t> read_integer(std::string_view key, int64_t min, uint64_t max) const;

  static std::string to_text(bool value);
  static std::string to_text(char value);
  static std::string to_text(float value);
  static std::string to_text(double value);
  [[noreturn]] static void throw_unset(std::string_view key);

  std::vector<Entry> entries_;
};

}  // namespace tusk
