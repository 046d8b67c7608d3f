#include "report/secrets.h"

#include <regex.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <optional>

#include "base/errors.h"
#include "base/shell_word.h"
#include "conf/value_syntax.h"
#include "tusk/error.h"

namespace tusk {
namespace {

constexpr std::string_view kPatternsKey = "hadoop.security.sensitive-config-keys";

/// The value in Hadoop's core-default.xml.
constexpr std::string_view kDefaultPatterns =
    "secret$,password$,ssl.keystore.pass$,fs.s3a.server-side-encryption.key,"
    "fs.s3a.*.server-side-encryption.key,fs.s3a.encryption.algorithm,fs.s3a.encryption.key,"
    "fs.s3a.secret.key,fs.s3a.*.secret.key,fs.s3a.session.key,fs.s3a.*.session.key,"
    "fs.s3a.session.token,fs.s3a.*.session.token,fs.azure.account.key.*,fs.azure.oauth2.*,"
    "fs.adl.oauth2.*,fs.gs.encryption.*,fs.gs.proxy.*,fs.gs.auth.*,credential$,oauth.*secret,"
    "oauth.*password,oauth.*token,hadoop.security.sensitive-config-keys";

// A shorter value occurs everywhere by chance.
constexpr size_t kShortestDistinctive = 4;

// Messages cut long values short, so this much of a secret's start counts as the secret.
constexpr size_t kTellingStart = 16;

/// False only if `pattern` cannot match. It spares nearly every job the compiling of expressions.
bool may_match(std::string_view pattern, std::string_view name) {
  if (pattern.find_first_of("\\|?+{[(^") != pattern.npos) return true;
  while (!pattern.empty()) {
    const size_t end = std::min(pattern.find_first_of(".*$"), pattern.size());
    const bool last_is_optional = end > 0 && end < pattern.size() && pattern[end] == '*';
    if (name.find(pattern.substr(0, end - (last_is_optional ? 1 : 0))) == name.npos) return false;
    pattern.remove_prefix(std::min(end + 1, pattern.size()));
  }
  return true;
}

/// Whether a Java expression has syntax that means something else, or nothing, to regcomp.
bool is_java_only(std::string_view pattern) {
  bool in_class = false;
  for (size_t i = 0; i + 1 < pattern.size(); ++i) {
    const char next = pattern[i + 1];
    if (pattern[i] == '\\') {
      const bool shared = std::string_view("wWsSbB").find(next) != std::string_view::npos;
      if (in_class || (std::isalnum(static_cast<unsigned char>(next)) != 0 && !shared)) return true;
      ++i;
    } else if ((pattern[i] == '(' && next == '?') || (pattern[i] == '[' && in_class)) {
      return true;
    } else if (pattern[i] == '[' || pattern[i] == ']') {
      in_class = pattern[i] == '[';
    }
  }
  return false;
}

/// An expression that cannot be evaluated matches every name: to hide too much is the safe error.
bool matches(std::string_view java_pattern, const std::string& name) {
  if (!may_match(java_pattern, name)) return false;
  const bool any_case = java_pattern.starts_with("(?i)");
  const std::string pattern =
      boost::replace_all_copy(std::string(java_pattern.substr(any_case ? 4 : 0)), "\\d", "[0-9]");
  regex_t compiled;
  const int flags = REG_EXTENDED | REG_NOSUB | (any_case ? REG_ICASE : 0);
  if (is_java_only(pattern) || ::regcomp(&compiled, pattern.c_str(), flags) != 0) return true;
  const bool found = ::regexec(&compiled, name.c_str(), 0, nullptr, 0) != REG_NOMATCH;
  ::regfree(&compiled);
  return found;
}

std::optional<std::string> expanded(const Configuration& settings, std::string_view name) {
  try {
    return settings.find(name);
  } catch (const Error&) {  // Its references form a cycle, so no message can hold its expansion.
    return std::nullopt;
  }
}

}  // namespace

Secrets::Secrets(const Configuration& settings) {
  const std::vector<std::string> patterns = value_syntax::parse_list(
      expanded(settings, kPatternsKey).value_or(std::string(kDefaultPatterns)));
  for (const Configuration::Entry& entry : settings.entries()) {
    const auto found = [&](const std::string& pattern) { return matches(pattern, entry.first); };
    if (std::ranges::none_of(patterns, found)) continue;
    names_.push_back(entry.first);
    add_spellings(entry.first, entry.second);
    add_spellings(entry.first, expanded(settings, entry.first).value_or(""));
  }
}

void Secrets::add_spellings(const std::string& name, const std::string& value) {
  const std::string core(value_syntax::trim(value));
  if (core.empty()) return;
  const bool common = core.size() < kShortestDistinctive || value_syntax::parse_bool(core);
  const std::string quoted = quote(core, core.size());
  for (const std::string& spelling :
       {core, quoted.substr(1, quoted.size() - 2), shell_escaped(core)}) {
    spellings_.push_back({common ? name + "=" : "", spelling});
  }
}

bool Secrets::is_secret(std::string_view name) const {
  return std::ranges::find(names_, name) != names_.end();
}

std::string Secrets::mask(std::string_view text) const {
  if (spellings_.empty()) return std::string(text);
  // All are marked before any is replaced, since secrets may overlap.
  std::vector<bool> hidden(text.size());
  for (const auto& [lead, value] : spellings_) {
    const std::string start = lead + value.substr(0, kTellingStart);
    for (size_t at = 0; (at = text.find(start, at)) != text.npos; ++at) {
      const size_t first = at + lead.size();
      for (size_t i = 0; i < value.size() && first + i < text.size(); ++i) {
        if (text[first + i] != value[i]) break;
        hidden[first + i] = true;
      }
    }
  }
  std::string masked;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!hidden[i]) {
      masked += text[i];
    } else if (i == 0 || !hidden[i - 1]) {
      masked += kMask;
    }
  }
  return masked;
}

}  // namespace tusk
