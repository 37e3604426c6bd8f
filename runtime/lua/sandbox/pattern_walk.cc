#include "runtime/lua/sandbox/pattern_walk.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace zmeta::lua {
namespace {

// For what follows a `%`.
bool IsInClass(unsigned char name, unsigned char c) {
  constexpr std::string_view kNames = "acdglpsuwxz";
  static constexpr std::array<int (*)(int), kNames.size()> kTests{
      isalpha,
      iscntrl,
      isdigit,
      isgraph,
      islower,
      ispunct,
      isspace,
      isupper,
      isalnum,
      isxdigit,
      [](int byte) -> int { return byte == 0; }};
  const size_t index = kNames.find(static_cast<char>(std::tolower(name)));
  if (index == std::string_view::npos) return name == c;
  return (kTests[index](c) != 0) == (std::islower(name) != 0);
}

}  // namespace

void PatternWalk::Step(size_t count) {
  constexpr size_t kBatch = 4096;
  unspent_ += count;
  if (unspent_ >= kBatch) Settle();
}

void PatternWalk::Settle() { limits_.Spend(L_, std::exchange(unspent_, 0)); }

uint64_t PatternWalk::Search(size_t start, uint64_t most_matches) {
  is_anchored_ = pattern_.starts_with('^');
  if (is_anchored_) most_matches = std::min<uint64_t>(most_matches, 1);
  uint64_t count = 0;
  for (size_t end = kNoMatch; count < most_matches; ++count, start = end) {
    end = Scan(start, end);
    if (end == kNoMatch) break;
  }
  Settle();
  return count;
}

size_t PatternWalk::FindNext(size_t start, size_t last_end) {
  const size_t end = Scan(start, last_end);
  Settle();
  return end;
}

void PatternWalk::SearchPlainly(size_t start) {
  constexpr size_t kBytesInAStep = 16;
  for (; !pattern_.empty() && start + pattern_.size() <= text_.size(); ++start) {
    if (text_[start] != pattern_.front()) continue;
    const auto stop = std::mismatch(pattern_.begin(), pattern_.end(), text_.begin() + start).first;
    Step(1 + (stop - pattern_.begin()) / kBytesInAStep);
    if (stop == pattern_.end()) break;
  }
  Settle();
}

size_t PatternWalk::Scan(size_t start, size_t last_end) {
  for (; start <= text_.size(); ++start) {
    const size_t end = Match(start, is_anchored_ ? 1 : 0, 0);
    if (end != kNoMatch && end != last_end) return end;
    if (is_anchored_) break;
  }
  return kNoMatch;
}

size_t PatternWalk::Match(size_t at, size_t item, int depth) {
  Step(1);
  while (at != kNoMatch && item < pattern_.size() && depth < kDeepest) {
    const unsigned char first = PatternAt(item);
    const unsigned char second = PatternAt(item + 1);
    if (first == '(' || first == ')') return MatchCapture(at, item, depth);
    if (first == '$' && item + 1 == pattern_.size()) return at == text_.size() ? at : kNoMatch;
    if (first == '%' && (second == 'b' || second == 'f' || std::isdigit(second) != 0)) {
      at = MatchEscape(at, item);
      continue;
    }

    const size_t end = EndOfItem(item);
    const auto fits = [&](size_t place) {
      return place < text_.size() && Accepts(item, end, text_[place]);
    };
    const unsigned char repeat = PatternAt(end);
    const bool may_be_absent = repeat == '*' || repeat == '?' || repeat == '-';
    if (!fits(at)) {
      if (!may_be_absent) return kNoMatch;
      item = end + 1;
    } else if (repeat == '?') {
      item = end + 1;
      if (const size_t rest = Match(at + 1, item, depth + 1); rest != kNoMatch) return rest;
    } else if (repeat == '-') {
      for (;; ++at) {
        const size_t rest = Match(at, end + 1, depth + 1);
        if (rest != kNoMatch || !fits(at)) return rest;
      }
    } else if (repeat == '*' || repeat == '+') {
      const size_t least = repeat == '+' ? at + 1 : at;
      while (fits(at)) ++at;
      for (;; --at) {
        const size_t rest = Match(at, end + 1, depth + 1);
        if (rest != kNoMatch || at == least) return rest;
      }
    } else {
      ++at;
      item = end;
    }
  }
  return at;
}

// It leaves the captures as they were.
size_t PatternWalk::MatchCapture(size_t at, size_t item, int depth) {
  if (PatternAt(item) == '(') {
    if (capture_count_ == kMostCaptures) return at;
    const bool is_position = PatternAt(item + 1) == ')';
    captures_[capture_count_++] = {at, is_position ? kPosition : kNoMatch};
    const size_t rest = Match(at, item + (is_position ? 2 : 1), depth + 1);
    --capture_count_;
    return rest;
  }
  for (size_t i = capture_count_; i-- > 0;) {
    if (captures_[i].end != kNoMatch) continue;
    captures_[i].end = at;
    const size_t rest = Match(at, item + 1, depth + 1);
    captures_[i].end = kNoMatch;
    return rest;
  }
  return at;
}

size_t PatternWalk::MatchEscape(size_t at, size_t& item) {
  const unsigned char kind = PatternAt(item + 1);
  const size_t operand = item + 2;
  const auto byte = [this](size_t place) -> unsigned char {
    return place < text_.size() ? text_[place] : 0;
  };
  Step(1);
  if (kind == 'f') {
    item = EndOfItem(operand);
    return !Accepts(operand, item, byte(at - 1)) && Accepts(operand, item, byte(at)) ? at
                                                                                     : kNoMatch;
  }
  if (kind == 'b') {
    item = operand + 2;
    if (byte(at) != PatternAt(operand)) return kNoMatch;
    for (size_t open = 1; ++at < text_.size(); Step(1)) {
      if (byte(at) != PatternAt(operand + 1)) {
        open += byte(at) == PatternAt(operand) ? 1 : 0;
      } else if (--open == 0) {
        return at + 1;
      }
    }
    return kNoMatch;
  }
  item = operand;
  const auto index = static_cast<size_t>(kind - '1');
  if (index >= capture_count_ || captures_[index].end >= kPosition) return kNoMatch;
  const Capture& capture = captures_[index];
  const std::string_view again = text_.substr(capture.start, capture.end - capture.start);
  Step(again.size());
  return text_.substr(at).starts_with(again) ? at + again.size() : kNoMatch;
}

size_t PatternWalk::EndOfItem(size_t item) {
  size_t end = item + (PatternAt(item) == '%' ? 2 : 1);
  if (PatternAt(item) == '[') {
    if (PatternAt(end) == '^') ++end;
    // The first character of a set may be a `]`.
    do {
      end += PatternAt(end) == '%' ? 2 : 1;
    } while (end < pattern_.size() && PatternAt(end) != ']');
    ++end;
  }
  Step((end - item + 7) / 8);
  return end;
}

bool PatternWalk::Accepts(size_t item, size_t end, unsigned char c) {
  Step((end - item + 7) / 8);
  const unsigned char first = PatternAt(item);
  if (first == '%') return IsInClass(PatternAt(item + 1), c);
  if (first != '[') return first == '.' || first == c;
  const bool is_negated = PatternAt(item + 1) == '^';
  const size_t bracket = end - 1;
  for (size_t i = item + (is_negated ? 2 : 1); i < bracket; ++i) {
    const unsigned char low = PatternAt(i);
    bool is_member = low == c;
    if (low == '%') {
      is_member = IsInClass(PatternAt(++i), c);
    } else if (PatternAt(i + 1) == '-' && i + 2 < bracket) {
      i += 2;
      is_member = low <= c && c <= PatternAt(i);
    }
    if (is_member) return !is_negated;
  }
  return is_negated;
}

}  // namespace zmeta::lua
