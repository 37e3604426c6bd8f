#include "platform/glob.h"

#include <optional>

namespace zmeta {
namespace {

// Each Take function removes what it reads from `glob`, which is not empty.
unsigned char TakeLiteral(std::string_view& glob) {
  if (glob.size() > 1 && glob.front() == '\\') glob.remove_prefix(1);
  const auto literal = static_cast<unsigned char>(glob.front());
  glob.remove_prefix(1);
  return literal;
}

// Nothing, and nothing removed, if the bracket is never closed.
std::optional<bool> TakeSet(std::string_view& glob, unsigned char byte) {
  std::string_view rest = glob.substr(1);
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  if (is_negated) rest.remove_prefix(1);
  bool is_member = false;
  while (!rest.empty()) {
    const unsigned char low = TakeLiteral(rest);
    unsigned char high = low;
    if (rest.size() > 1 && rest[0] == '-' && rest[1] != ']') {
      rest.remove_prefix(1);
      high = TakeLiteral(rest);
    }
    is_member = is_member || (low <= byte && byte <= high);
    if (rest.starts_with(']')) {
      glob = rest.substr(1);
      return is_member != is_negated;
    }
  }
  return std::nullopt;
}

bool TakeMatch(std::string_view& glob, unsigned char byte) {
  if (glob.front() == '?') {
    glob.remove_prefix(1);
    return true;
  }
  if (glob.front() == '[') {
    if (const std::optional<bool> matches = TakeSet(glob, byte)) return *matches;
  }
  return TakeLiteral(glob) == byte;
}

}  // namespace

bool MatchesGlob(std::string_view glob, std::string_view name) {
  // After a mismatch, only the latest star need take another byte.
  bool has_star = false;
  std::string_view glob_after_star;
  std::string_view name_after_star;
  while (!name.empty()) {
    if (glob.starts_with('*')) {
      glob.remove_prefix(1);
      has_star = true;
      glob_after_star = glob;
      name_after_star = name;
    } else if (!glob.empty() && TakeMatch(glob, static_cast<unsigned char>(name.front()))) {
      name.remove_prefix(1);
    } else if (has_star) {
      name_after_star.remove_prefix(1);
      glob = glob_after_star;
      name = name_after_star;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace zmeta
