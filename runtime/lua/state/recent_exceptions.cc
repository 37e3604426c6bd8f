#include "runtime/lua/state/recent_exceptions.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace zmeta::lua {

const void** RecentExceptions::Add(std::string_view text, host::SharedRoot exception) noexcept {
  Entry& entry = entries_[added_++ % kCount];
  // A traceback ends its message at a NUL.
  const size_t length = std::min(text.find('\0'), kLongestText);
  try {
    entry = {std::string(text.substr(0, length)), std::move(exception)};
  } catch (const std::bad_alloc&) {
    entry = {};
  }
  return &entry.string;
}

host::SharedRoot RecentExceptions::Find(std::string_view message, vm::Slot original) const {
  host::SharedRoot best;
  std::tuple<size_t, size_t, bool> best_rank;  // Less is better.
  for (size_t age = 1; age <= kCount; ++age) {
    const Entry& entry = entries_[(added_ + kCount - age) % kCount];
    const size_t start = entry.exception ? message.find(entry.text) : std::string_view::npos;
    if (start == std::string_view::npos) continue;
    const bool is_original = original.is_string() && original.identity() == entry.string;
    const std::tuple rank(start, kLongestText - entry.text.size(), !is_original);
    if (best != nullptr && rank >= best_rank) continue;
    best = entry.exception;
    best_rank = rank;
  }
  return best;
}

}  // namespace zmeta::lua
