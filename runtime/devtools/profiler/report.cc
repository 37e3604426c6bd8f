#include "runtime/devtools/profiler/report.h"

#include <algorithm>
#include <array>

#include "platform/error.h"

namespace zmeta::profiler {
namespace {

constexpr size_t kTopRowsByTime = 20;
constexpr size_t kTopRowsByOthers = 3;

// In the order of RowKind.
constexpr std::array kKindNames = {"Lua", "C", "C#", "other"};

double Milliseconds(uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

// With whole numbers only, since the locale may have a decimal comma.
std::string SpellMilliseconds(uint64_t nanoseconds) {
  const uint64_t tenths = (nanoseconds + 50'000) / 100'000;
  return Concat(tenths / 10, ".", tenths % 10);
}

std::string SpellCount(uint64_t count) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string InColumns(std::initializer_list<std::string> figures, std::string_view name) {
  constexpr size_t kWidth = 12;
  std::string line;
  for (const std::string& figure : figures) {
    line.append(kWidth - std::min(figure.size(), kWidth), ' ').append(figure).append(" ");
  }
  return Concat(line, " ", name, "\n");
}

void SetCountField(lua_State* L, const char* key, uint64_t count) {
  lua_pushinteger(L, static_cast<lua_Integer>(count));
  lua_setfield(L, -2, key);
}

void SetTimeField(lua_State* L, const char* key, uint64_t nanoseconds) {
  lua_pushnumber(L, Milliseconds(nanoseconds));
  lua_setfield(L, -2, key);
}

}  // namespace

Report::Report(const Profile& profile)
    : elapsed_nanoseconds_(profile.elapsed_nanoseconds),
      totals_{profile.charged.nanoseconds, profile.lua_bytes, profile.charged.csharp_bytes},
      to_csharp_(profile.to_csharp),
      to_lua_(profile.to_lua) {
  for (const Row* row : profile.RankedRows()) rows_.emplace_back(*row).name = row->Title();
  WriteText();
}

void Report::WriteText() {
  // A row that takes little time is shown too if it leads in another column.
  std::vector<bool> is_shown(rows_.size());
  std::fill_n(is_shown.begin(), std::min(rows_.size(), kTopRowsByTime), true);
  for (size_t column = 0; column < 3; ++column) {
    std::vector<std::pair<uint64_t, size_t>> figures;
    for (const Row& row : rows_) {
      const std::array all = {row.crossings, row.self.lua_bytes, row.self.csharp_bytes};
      figures.emplace_back(all[column], figures.size());
    }
    std::sort(figures.rbegin(), figures.rend());
    figures.resize(std::min(figures.size(), kTopRowsByOthers));
    for (const auto& [figure, place] : figures) is_shown[place] = is_shown[place] || figure != 0;
  }

  text_ =
      Concat("Time:      ", SpellMilliseconds(totals_.nanoseconds),
             " ms in Lua and the C# that it called, of ", SpellMilliseconds(elapsed_nanoseconds_),
             " ms\nCrossings: ", SpellCount(to_csharp_), " from Lua to C#, and ",
             SpellCount(to_lua_), " from C# to Lua\nAllocated: ", SpellCount(totals_.lua_bytes),
             " bytes in Lua, and about ", SpellCount(totals_.csharp_bytes), " in C#\n\n",
             InColumns({"self ms", "total ms", "crossings", "Lua bytes", "C# bytes"}, "name"));
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (!is_shown[i]) continue;
    const Row& row = rows_[i];
    text_ += InColumns({SpellMilliseconds(row.self.nanoseconds),
                        SpellMilliseconds(row.total_nanoseconds), SpellCount(row.crossings),
                        SpellCount(row.self.lua_bytes), SpellCount(row.self.csharp_bytes)},
                       row.name);
  }
  const auto hidden = static_cast<size_t>(std::count(is_shown.begin(), is_shown.end(), false));
  if (hidden != 0) text_ += Concat("And ", CountOf(hidden, "more row"), "\n");
}

void Report::Push(lua_State* L) const {
  lua_newtable(L);
  SetTimeField(L, "elapsed_ms", elapsed_nanoseconds_);
  SetTimeField(L, "busy_ms", totals_.nanoseconds);
  SetCountField(L, "to_csharp", to_csharp_);
  SetCountField(L, "to_lua", to_lua_);
  SetCountField(L, "lua_bytes", totals_.lua_bytes);
  SetCountField(L, "csharp_bytes", totals_.csharp_bytes);
  lua_newtable(L);
  lua_Integer count = 0;
  // A step of the collector can run a finalizer that profiles again, and so replaces the rows.
  for (size_t i = 0; i < rows_.size(); ++i) {
    const RowKind kind = rows_[i].kind;
    const Cost self = rows_[i].self;
    const uint64_t total_nanoseconds = rows_[i].total_nanoseconds;
    const uint64_t crossings = rows_[i].crossings;
    lua_pushstring(L, rows_[i].name.c_str());
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, "name");
    lua_pushstring(L, kKindNames[static_cast<size_t>(kind)]);
    lua_setfield(L, -2, "kind");
    SetTimeField(L, "self_ms", self.nanoseconds);
    SetTimeField(L, "total_ms", total_nanoseconds);
    SetCountField(L, "crossings", crossings);
    SetCountField(L, "lua_bytes", self.lua_bytes);
    SetCountField(L, "csharp_bytes", self.csharp_bytes);
    lua_rawseti(L, -2, ++count);
  }
  lua_setfield(L, -2, "rows");
}

}  // namespace zmeta::profiler
