#include "runtime/lua/zlua/root_table.h"

#include <string_view>
#include <vector>

#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/types/type_table.h"

namespace zmeta::lua {
namespace {

struct AssemblyTable {
  Environment& environment;
  Assembly& assembly;
};

// Keeps the value on top in the indexed table, so that Lua finds it by itself next time.
int ReturnAndRemember(lua_State* L) {
  if (lua_istable(L, kSelf)) {
    lua_pushvalue(L, kSelf);
    StoreUnderKey(L, kKey);
  }
  return 1;
}

template <auto kIndex, auto kList, typename Context>
void PushLazyTable(lua_State* L, Context& context) {
  lua_newtable(L);
  lua_createtable(L, 0, 2);
  SetClosure<kIndex>(L, "__index", context);
  SetClosure<kList>(L, kNamesEvent, context);
  lua_setmetatable(L, -2);
}

int IndexAssembly(lua_State* L, AssemblyTable& table) {
  Type* type = table.environment.binder.FindType(table.assembly, ToText(L, kKey));
  if (type == nullptr) return 0;
  PushTypeTable(table.environment, L, *type);
  return ReturnAndRemember(L);
}

int ListTypes(lua_State* L, AssemblyTable& table) {
  Hints& hints = table.environment.Get<Hints>();
  ListTypeNames(table.assembly.plan(), hints.StartNames());
  return hints.ReturnNames(L);
}

int ListAssemblies(lua_State* L, Environment& environment) {
  const Catalog& catalog = environment.binder.plans().catalog();
  Hints& hints = environment.Get<Hints>();
  std::vector<std::string_view>& names = hints.StartNames();
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) names.push_back(catalog.assembly_name(i));
  return hints.ReturnNames(L);
}

int IndexRoot(lua_State* L, Environment& environment) {
  const std::string_view name = ToText(L, kKey);
  Assembly* assembly = environment.binder.FindAssembly(name);
  if (assembly == nullptr) {
    environment.binder.RefuseIfUnplanned(name);
    return 0;
  }
  PushLazyTable<IndexAssembly, ListTypes>(
      L, environment.arena.New<AssemblyTable>(environment, *assembly));
  return ReturnAndRemember(L);
}

}  // namespace

void PushRootTable(Environment& environment, lua_State* L) {
  PushLazyTable<IndexRoot, ListAssemblies>(L, environment);
}

}  // namespace zmeta::lua
