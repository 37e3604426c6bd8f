#include "runtime/devtools/profiler/profile.h"

#include <algorithm>
#include <tuple>

#include "platform/error.h"

namespace zmeta::profiler {

std::string Row::Title() const {
  if (kind != RowKind::kLua) return name;
  if (line == 0) return Concat("main chunk (", file, ")");
  return Concat(name.empty() ? "function" : name, " (", file, ":", line, ")");
}

Profile::Profile() {
  for (const char* name : {"(zmeta)", "(tables that C# holds)", "(outer calls)", "(other stacks)",
                           "(other functions)", "(not attributed)"}) {
    rows.push_back({RowKind::kOther, name});
  }
}

Profile::RowId Profile::Find(Row row) {
  std::string key = Concat(static_cast<int>(row.kind), row.Title());
  if (const auto known = rows_by_title_.find(key); known != rows_by_title_.end()) {
    return known->second;
  }
  // Only Lua functions can be made without end.
  if (row.kind == RowKind::kLua && rows.size() >= kMaxLuaRows) return kOtherFunctions;
  rows.push_back(std::move(row));
  return rows_by_title_[std::move(key)] = static_cast<RowId>(rows.size() - 1);
}

uint32_t Profile::ChildOf(uint32_t parent, RowId row, bool may_add) {
  const uint64_t key = uint64_t{parent} << 32 | row;
  if (const auto known = children_.find(key); known != children_.end()) return known->second;
  if (!may_add) return 0;
  nodes.push_back({parent, row});
  return children_[key] = static_cast<uint32_t>(nodes.size() - 1);
}

void Profile::Charge(std::span<const RowId> stack, const Cost& cost) {
  ++sample_count_;
  charged += cost;
  rows[stack.front()].self += cost;
  for (const RowId id : stack) {
    Row& row = rows[id];
    if (row.last_sample != sample_count_) row.total_nanoseconds += cost.nanoseconds;
    row.last_sample = sample_count_;
  }

  uint32_t node = 0;
  for (auto row = stack.rbegin(); row != stack.rend(); ++row) {
    node = ChildOf(node, *row, nodes.size() < kMaxNodes);
    if (node != 0) continue;
    node = ChildOf(ChildOf(0, kOtherStacks, /*may_add=*/true), stack.front(), /*may_add=*/true);
    break;
  }
  nodes[node].self += cost;
}

std::vector<const Row*> Profile::RankedRows() const {
  std::vector<const Row*> ranked;
  for (const Row& row : rows) {
    if (!row.self.is_zero() || row.total_nanoseconds != 0 || row.crossings != 0) {
      ranked.push_back(&row);
    }
  }
  const auto rank = [](const Row* row) {
    return std::tie(row->self.nanoseconds, row->total_nanoseconds, row->crossings,
                    row->self.lua_bytes);
  };
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](const Row* left, const Row* right) { return rank(left) > rank(right); });
  return ranked;
}

}  // namespace zmeta::profiler
