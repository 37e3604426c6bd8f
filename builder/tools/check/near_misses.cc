#include "builder/tools/check/near_misses.h"

#include <algorithm>
#include <optional>

namespace zmeta::check {
namespace {

uint64_t KeyOfEnd(size_t length, std::string_view name, bool is_last) {
  return uint64_t{length} << 9 | (is_last ? 256 : 0) |
         static_cast<unsigned char>(is_last ? name.back() : name.front());
}

// `slot1` and `slot2` are no slips of each other.
bool IsMereLetter(std::string_view rest) {
  return rest.empty() || (rest.size() == 1 && (rest[0] | ' ') >= 'a' && (rest[0] | ' ') <= 'z');
}

std::optional<NearMiss> AsNearMiss(std::string_view wrong, std::string_view meant) {
  std::string_view right = meant;
  while (!wrong.empty() && !right.empty() && wrong.front() == right.front()) {
    wrong.remove_prefix(1);
    right.remove_prefix(1);
  }
  while (!wrong.empty() && !right.empty() && wrong.back() == right.back()) {
    wrong.remove_suffix(1);
    right.remove_suffix(1);
  }
  const bool is_swap =
      wrong.size() == 2 && right.size() == 2 && wrong[0] == right[1] && wrong[1] == right[0];
  if (!is_swap && !(wrong != right && IsMereLetter(wrong) && IsMereLetter(right)))
    return std::nullopt;
  return NearMiss{meant, is_swap};
}

}  // namespace

NearMisses::NearMisses(std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (name.empty()) continue;
    for (const bool is_last : {false, true})
      by_end_[KeyOfEnd(name.size(), name, is_last)].push_back(name);
  }
}

std::vector<NearMiss> NearMisses::Of(std::string_view wrong) const {
  std::vector<NearMiss> found;
  for (const size_t length : {wrong.size() - 1, wrong.size(), wrong.size() + 1}) {
    for (const bool is_last : {false, true}) {
      const auto names = by_end_.find(KeyOfEnd(length, wrong, is_last));
      if (names == by_end_.end()) continue;
      for (const std::string_view name : names->second) {
        const std::optional<NearMiss> miss = AsNearMiss(wrong, name);
        if (miss && !(is_last && name.front() == wrong.front())) found.push_back(*miss);
      }
    }
  }
  std::ranges::sort(found, {}, &NearMiss::meant);
  return found;
}

}  // namespace zmeta::check
