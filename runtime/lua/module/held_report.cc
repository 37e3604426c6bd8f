// zmeta.held
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "runtime/lua/heaps/held_table.h"
#include "runtime/lua/module/module.h"

namespace zmeta::lua {
namespace {

struct Origin {
  std::string file;
  int line;
  int type;

  bool operator<(const Origin& other) const {
    return std::tie(file, line, type) < std::tie(other.file, other.line, other.type);
  }
};

// The rows lie here while Lua, which may raise, is given them.
struct HeldReport {
  std::vector<std::pair<Origin, lua_Integer>> rows;
};

void CountByOrigin(const HeldTable& held, HeldReport& report) {
  std::map<Origin, lua_Integer> counts;
  for (uint32_t index = 0; index < held.size(); ++index) {
    if (!held.HasHolder(index)) continue;
    const vm::Site site = held.SiteAt(index);
    const int type = held.ValueAt(index).type();
    ++counts[site.exists() ? Origin{site.file(), site.line(), type} : Origin{"C#", 0, type}];
  }
  report.rows.assign(counts.begin(), counts.end());
  std::stable_sort(report.rows.begin(), report.rows.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
}

}  // namespace

int ListHeld(lua_State* L, Environment& environment) {
  auto& held = environment.Get<HeldTable>();
  held.Sweep(L, held.size());
  auto& report = environment.Get<HeldReport>();
  CountByOrigin(held, report);

  lua_newtable(L);
  for (size_t i = 0; i < report.rows.size(); ++i) {
    lua_createtable(L, 0, 4);
    if (i >= report.rows.size()) return vm::Pop(L), 1;  // A finalizer has made another report.
    const auto& [origin, count] = report.rows[i];
    lua_pushinteger(L, count);
    lua_pushinteger(L, origin.line);
    const char* kind = lua_typename(L, origin.type);
    PushText(L, origin.file);
    lua_setfield(L, -4, "file");
    lua_setfield(L, -3, "line");
    lua_setfield(L, -2, "count");
    lua_pushstring(L, kind);
    lua_setfield(L, -2, "kind");
    lua_rawseti(L, -2, static_cast<lua_Integer>(i) + 1);
  }
  return 1;
}

}  // namespace zmeta::lua
