// What scripts written for xLua expect. docs/xlua.md describes it. Each group of choices has a file
// of its own in this folder.
#pragma once

#include "runtime/lua/zlua/zlua_dialect.h"

namespace zmeta::lua::xlua {

// How the objects of one class reach Lua.
struct Appearance {
  TypeView* view = nullptr;
  const Converter* unboxer = nullptr;  // If not null, they reach it as plain values, through this.
};

class Filler;

// Whether some table may become the type by an `op_Implicit`. That comes before any filling.
inline bool MayConvertTable(Binder& binder, Type& type) {
  // This ranker takes a table for an empty one, which fits every operator that any table does.
  return Ranker(binder, DialectName::kXLua).FindUserConversion({LuaKind::kTable}, type) != nullptr;
}

// It differs from the default dialect only in what it overrides.
class XLuaDialect final : public ZLuaDialect {
 public:
  explicit XLuaDialect(Environment& environment) : ZLuaDialect(environment, DialectName::kXLua) {
    environment.binder.ShowInternalTypes();
  }
  static XLuaDialect& Of(Environment& environment) {
    return static_cast<XLuaDialect&>(*environment.dialect);
  }

  // globals.cc
  void InstallGlobals(lua_State* L) override;

  // members.cc
  Found PushMember(lua_State* L, TypeView& view, Scope scope, std::string_view name) override;
  void PushConstructor(lua_State* L, TypeView& view) override;

  // opening.cc
  // As `xlua.private_accessible`. Repeating it costs next to nothing.
  void Open(lua_State* L, Type& type);

  // metamethods.cc
  void PushNewMetatable(lua_State* L, TypeView& view, Form form) override;

  // converters.cc
  const Converter& NewConverter(const MarshalledType& target) override;

  // substitutes.cc
  bool PushSubstitute(lua_State* L, int index, Type& target) override;
  Arguments AmendArguments(lua_State* L, const Member& method, Arguments arguments) override;

  // views.cc
  const Appearance& AppearanceOf(host::Class* klass);
  // The types in which a member's name is sought, in order.
  TypeList SourcesOf(TypeView& view);

 private:
  struct TableTarget {
    bool has_operator;
    Filler* filler;
  };

  ArenaMap<host::Class*, Appearance> appearances_{environment_.arena};
  ArenaMap<TypeView*, TypeList> sources_{environment_.arena};
  ArenaMap<Type*, TableTarget> table_targets_{environment_.arena};
  bool has_extensions_ = false;
};

// Pushes the System.Type.
void PushTypeObject(lua_State* L, TypeView& view);

const Converter& NewFilledStructConverter(Environment& environment, Type& type);

// Pushes the enum's value for a number, a constant's name or such a value itself, or throws.
void PushEnum(Environment& environment, lua_State* L, int index, Type& type);

// Whether the table stands for a dotted name that is no type, as a misspelt one does.
bool IsNamespace(vm::Slot table);
// Throws if it does.
void RefuseNamespace(lua_State* L, int table);

// Stores `setfenv` and `getfenv` in the table on top of the stack.
void SetEnvironmentFunctions(Environment& environment, lua_State* L);
int SetHook(lua_State* L, Environment& environment);

// The global `CS`, and `uint64`.
void PushNamespaceRoot(Environment& environment, lua_State* L);
void PushUInt64Library(Environment& environment, lua_State* L);

}  // namespace zmeta::lua::xlua
