#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>

namespace zmeta {

struct PairHash {
  template <typename First, typename Second>
  size_t operator()(const std::pair<First, Second>& pair) const noexcept {
    constexpr size_t kOddMultiplier = 0x9E3779B1;
    return std::hash<First>()(pair.first) * kOddMultiplier + std::hash<Second>()(pair.second);
  }
};

// Its values never move.
template <typename First, typename Second, typename Value>
using PairMap = std::unordered_map<std::pair<First, Second>, Value, PairHash>;

}  // namespace zmeta
