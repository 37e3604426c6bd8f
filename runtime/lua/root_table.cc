#include "runtime/lua/root_table.h"

#include "runtime/lua/member_lookup.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {
namespace {

constexpr int kSelf = 1;
constexpr int kKey = 2;

struct AssemblyTable {
  Environment& environment;
  AssemblyBinding& assembly;
};

// Keeps the value on top in the indexed table, so that Lua finds it by itself next time.
int ReturnMemoized(lua_State* L) {
  if (lua_istable(L, kSelf)) {
    lua_pushvalue(L, kSelf);
    Memoize(L, kKey);
  }
  return 1;
}

template <auto kIndex, typename Context>
void PushLazyTable(lua_State* L, Context& context) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  PushClosure<kIndex>(L, context);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

int IndexAssembly(lua_State* L, AssemblyTable& table) {
  TypeBinding* type = table.environment.binder.FindType(table.assembly, ToView(L, kKey));
  if (type == nullptr) return 0;
  PushTypeTable(table.environment, L, *type);
  return ReturnMemoized(L);
}

int IndexRoot(lua_State* L, Environment& environment) {
  const std::string_view name = ToView(L, kKey);
  AssemblyBinding* assembly = environment.binder.FindAssembly(name);
  if (assembly == nullptr) {
    environment.binder.RefuseIfUnplanned(name);
    return 0;
  }
  PushLazyTable<IndexAssembly>(L, environment.arena.New<AssemblyTable>(environment, *assembly));
  return ReturnMemoized(L);
}

}  // namespace

void PushRootTable(Environment& environment, lua_State* L) {
  PushLazyTable<IndexRoot>(L, environment);
}

}  // namespace zmeta::lua
