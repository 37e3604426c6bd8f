// Counts the work of a string search before Lua does it.
//
// Lua's matcher backtracks, so a short pattern can take years, and nothing can interrupt it. Nor
// can the work be told from the sizes: the worst case of most everyday patterns is huge. So this
// tries the same alternatives in the same order, and spends an instruction on each step. Where a
// pattern is malformed, Lua stops with an error, and whatever this does from there on only counts
// too much.
#pragma once

#include <array>
#include <string_view>

#include "runtime/lua/state/limits.h"

namespace zmeta::lua {

// Each function raises if the limits do not cover its work.
class PatternWalk {
 public:
  static constexpr size_t kNoMatch = SIZE_MAX;

  PatternWalk(lua_State* L, Limits& limits, std::string_view text, std::string_view pattern)
      : L_(L), limits_(limits), text_(text), pattern_(pattern) {}

  // As string.match and string.gsub. Returns the count of matches.
  uint64_t Search(size_t start, uint64_t most_matches);
  // As string.find without a pattern.
  void SearchPlainly(size_t start);
  // As a step of string.gmatch. Returns the end of the first match that does not end at `last_end`.
  size_t FindNext(size_t start, size_t last_end);

 private:
  // Lua gives up before either of these.
  static constexpr size_t kMostCaptures = 40;
  static constexpr int kDeepest = 210;

  struct Capture {
    size_t start;
    size_t end;  // kNoMatch while it is open, and kPosition if it is `()`.
  };
  static constexpr size_t kPosition = SIZE_MAX - 1;

  size_t Scan(size_t start, size_t last_end);
  // These take an offset in the text and one in the pattern, and return the end of the match.
  size_t Match(size_t at, size_t item, int depth);
  size_t MatchCapture(size_t at, size_t item, int depth);
  // For %b, %f and %1, which match in at most one way. It moves `item` on.
  size_t MatchEscape(size_t at, size_t& item);

  // Where the character, class or set that starts at `item` ends.
  size_t EndOfItem(size_t item);
  bool Accepts(size_t item, size_t end, unsigned char c);
  unsigned char PatternAt(size_t offset) const {
    return offset < pattern_.size() ? pattern_[offset] : 0;
  }

  void Step(size_t count);
  void Settle();

  lua_State* L_;
  Limits& limits_;
  std::string_view text_;
  std::string_view pattern_;
  bool is_anchored_ = false;
  std::array<Capture, kMostCaptures> captures_;
  size_t capture_count_ = 0;
  size_t unspent_ = 0;
};

}  // namespace zmeta::lua
