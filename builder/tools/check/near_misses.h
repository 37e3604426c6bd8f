// Finds the names that one slip of a finger could have turned into another.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace zmeta::check {

struct NearMiss {
  std::string_view meant;
  bool is_swap;  // Otherwise one letter is missing, extra or wrong.
};

class NearMisses {
 public:
  explicit NearMisses(std::span<const std::string_view> names);

  // In the order of the alphabet. `wrong` must have at least three characters.
  std::vector<NearMiss> Of(std::string_view wrong) const;

 private:
  // No slip changes both ends of such a name. So each is listed by its length with its first
  // character, and by its length with its last.
  std::unordered_map<uint64_t, std::vector<std::string_view>> by_end_;
};

}  // namespace zmeta::check
