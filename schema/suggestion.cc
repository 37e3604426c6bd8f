#include "schema/suggestion.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace zmeta {
namespace {

constexpr size_t kMaxEdits = 3;

char Folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// The optimal string alignment distance, or any number above `limit` if it exceeds that.
size_t Distance(std::string_view a, std::string_view b, size_t limit) {
  if (a.size() > b.size() + limit || b.size() > a.size() + limit) return limit + 1;
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const auto same = [&](size_t i, size_t j) { return Folded(a[i - 1]) == Folded(b[j - 1]); };
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    if (*std::min_element(row.begin(), row.end()) > limit) return limit + 1;
  }
  return row.back();
}

}  // namespace

std::string_view NearestName(std::string_view wrong, std::span<const std::string_view> candidates) {
  std::string_view nearest;
  size_t limit = std::min(wrong.size() / 3, kMaxEdits);
  for (const std::string_view candidate : candidates) {
    if (candidate == wrong || candidate.empty()) continue;
    const size_t distance = Distance(wrong, candidate, limit);
    if (distance < limit || (distance == limit && (nearest.empty() || candidate < nearest))) {
      nearest = candidate;
      limit = distance;
    }
  }
  return nearest;
}

}  // namespace zmeta
