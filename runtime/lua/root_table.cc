#include "runtime/lua/root_table.h"

#include "runtime/lua/hints.h"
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

template <auto kIndex, auto kList, typename Context>
void PushLazyTable(lua_State* L, Context& context) {
  lua_newtable(L);
  lua_createtable(L, 0, 2);
  SetClosure<kIndex>(L, "__index", context);
  SetClosure<kList>(L, kNamesEvent, context);
  lua_setmetatable(L, -2);
}

int IndexAssembly(lua_State* L, AssemblyTable& table) {
  TypeBinding* type = table.environment.binder.FindType(table.assembly, ToView(L, kKey));
  if (type == nullptr) return 0;
  PushTypeTable(table.environment, L, *type);
  return ReturnMemoized(L);
}

int ListTypes(lua_State* L, AssemblyTable& table) {
  table.environment.name_buffer.clear();
  CollectTypeNames(table.environment, table.assembly.plan());
  return ReturnNames(table.environment, L);
}

int ListAssemblies(lua_State* L, Environment& environment) {
  const Catalog& catalog = environment.binder.plans().catalog();
  environment.name_buffer.clear();
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i)
    environment.name_buffer.push_back(catalog.assembly_name(i));
  return ReturnNames(environment, L);
}

int IndexRoot(lua_State* L, Environment& environment) {
  const std::string_view name = ToView(L, kKey);
  AssemblyBinding* assembly = environment.binder.FindAssembly(name);
  if (assembly == nullptr) {
    environment.binder.RefuseIfUnplanned(name);
    return 0;
  }
  PushLazyTable<IndexAssembly, ListTypes>(
      L, environment.arena.New<AssemblyTable>(environment, *assembly));
  return ReturnMemoized(L);
}

}  // namespace

void PushRootTable(Environment& environment, lua_State* L) {
  PushLazyTable<IndexRoot, ListAssemblies>(L, environment);
}

}  // namespace zmeta::lua
