#include "runtime/lua/extensions.h"

#include <algorithm>

#include "runtime/binding/relations.h"
#include "runtime/lua/closures.h"

namespace zmeta::lua {
namespace {

// Whether the method's `this` could be of the type. The call decides about generic arguments.
bool Extends(Binder& binder, MemberBinding& method, TypeBinding& type) {
  if (!method.is(fb::MemberFlags::Extension) || method.record->parameter_count() == 0) return false;
  if (!method.is_open()) {
    return HasStandardConversion(binder, type, *binder.SignatureOf(method).parameters.front().type);
  }
  const Plan& plan = method.plan();
  const fb::TypeRef& self = plan.type_ref(plan.parameters(*method.record).front().type());
  if (self.kind() == TypeKind::MethodParameter) {
    return method.record->generic_arity() > 1 ||
           FindBrokenConstraint(binder, binder.Close(method, std::array{&type})).empty();
  }
  if (!NamesDefinition(self.kind())) return self.kind() == type.kind;
  return self.kind() == TypeKind::Object ||
         (self.kind() == TypeKind::Nullable && IsValueType(type.kind)) ||
         !FindAncestors(binder, type, plan.string(self.name())).empty();
}

Overloads::Candidates FindExtensions(Facade& facade, std::string_view name) {
  Environment& environment = facade.environment;
  Binder& binder = environment.binder;
  std::vector<MemberBinding*> found;
  for (TypeBinding* owner : environment.extension_classes) {
    std::vector<MemberBinding*> methods = FindMethods(binder, *owner, Scope::kStatic, name);
    if (MemberBinding* keyed = FindBySignatureKey(binder, *owner, Scope::kStatic, name))
      methods = {keyed};
    for (MemberBinding* method : methods) {
      if (Extends(binder, *method, facade.type)) found.push_back(method);
    }
  }
  return environment.arena.Copy(found);
}

// Clears each entry of the table on top whose value is a key of the table at `memos`.
void ForgetIn(lua_State* L, int memos) {
  for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
    if (lua_rawget(L, memos) == LUA_TNIL) continue;
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, -5);
  }
}

}  // namespace

void UseExtensions(Environment& environment, lua_State* L, TypeBinding& type) {
  if (!Has(*type.record, fb::TypeFlags::Extensions))
    Fail(NameOf(type), " has no extension methods");
  std::vector<TypeBinding*>& classes = environment.extension_classes;
  if (std::find(classes.begin(), classes.end(), &type) != classes.end()) return;
  classes.push_back(&type);

  environment.extension_memos.PushTable(L);
  const int memos = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, memos) != 0; lua_pop(L, 1)) ForgetIn(L, memos);
  for (lua_pushnil(L); lua_next(L, memos) != 0; lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, memos);
  }
  lua_pop(L, 1);
}

bool PushExtension(lua_State* L, Facade& facade, std::string_view name) {
  const Overloads::Candidates candidates = FindExtensions(facade, name);
  if (candidates.empty()) return false;
  PushMethods(L, Facade::Of(facade.environment, *candidates.front()->owner), candidates);
  facade.environment.extension_memos.PushTable(L);
  lua_pushvalue(L, -2);
  facade.instance_members.Push(L);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  return true;
}

bool IsExtension(Environment& environment, lua_State* L, int index) {
  index = lua_absindex(L, index);
  environment.extension_memos.PushTable(L);
  lua_pushvalue(L, index);
  const bool is_extension = lua_rawget(L, -2) != LUA_TNIL;
  lua_pop(L, 2);
  return is_extension;
}

}  // namespace zmeta::lua
