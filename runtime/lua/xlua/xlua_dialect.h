// What scripts written for xLua expect. docs/xlua.md describes it. Each group of choices has a file
// of its own in this folder.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/lua/dialect.h"

namespace zmeta::lua::xlua {

// How the objects of one class reach Lua.
struct View {
  Facade* facade = nullptr;
  const Converter* unboxer = nullptr;  // If not null, they are Lua values and no userdata.
};

class XLuaDialect final : public Dialect {
 public:
  explicit XLuaDialect(Environment& environment) : Dialect(environment) {
    environment.binder.SkipOutParameters();
  }

  static XLuaDialect& Of(Environment& environment) {
    return static_cast<XLuaDialect&>(*environment.dialect);
  }

  // globals.cc
  void InstallGlobals(lua_State* L) override;

  // members.cc
  Found PushMember(lua_State* L, Facade& facade, Scope scope, std::string_view name) override;
  void PushConstructor(lua_State* L, Facade& facade) override;

  // metamethods.cc
  void FinishMetatable(lua_State* L, Facade& facade) override;

  // converters.cc
  const Converter& NewConverter(TypeBinding& type) override;
  bool PassesHandlesTo(const TypeBinding& delegate) const override;

  // substitutes.cc
  Level RankSubstitute(lua_State* L, int index, TypeBinding& type) override;
  void PushSubstitute(lua_State* L, int index, TypeBinding& type) override;
  Arguments AmendArguments(lua_State* L, const MemberBinding& method, Arguments arguments) override;

  // views.cc
  const View& ViewOf(host::Class* klass);
  // Where a name is sought, in order: the type itself, what a struct inherits, its interfaces.
  const std::vector<TypeBinding*>& SourcesOf(Facade& facade);

 private:
  std::unordered_map<host::Class*, View> views_;
  std::unordered_map<Facade*, std::vector<TypeBinding*>> sources_;
  bool has_extensions_ = false;
};

// Pushes the System.Type.
void PushTypeObject(Environment& environment, lua_State* L, TypeBinding& type);

// Pushes the enum's value for a number, a constant's name or such a value itself, or throws.
void PushEnum(Environment& environment, lua_State* L, int index, TypeBinding& type);

// Throws if the table stands for a dotted name that is no type, as a misspelt one does.
void RefuseNamespace(lua_State* L, int table);

// The global `CS`, and `uint64`.
void PushNamespaceRoot(Environment& environment, lua_State* L);
void PushUInt64Library(Environment& environment, lua_State* L);

}  // namespace zmeta::lua::xlua
