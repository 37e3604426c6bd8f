#include "runtime/lua/member_lookup.h"

#include "runtime/binding/constants.h"
#include "runtime/binding/members.h"
#include "runtime/lua/closures.h"
#include "runtime/lua/hints.h"

namespace zmeta::lua {

Found PushPlannedMember(lua_State* L, Facade& facade, Scope scope, std::string_view name) {
  Environment& environment = facade.environment;
  Binder& binder = environment.binder;
  TypeBinding& type = facade.type;
  const fb::Group* group = FindGroup(type, scope, name);
  if (group == nullptr) {
    MemberBinding* method = FindBySignatureKey(binder, type, scope, name);
    method ? PushMethods(L, facade, {&method, 1}) : lua_pushnil(L);
    return method ? Found::kValue : Found::kNothing;
  }
  if (type.is_open()) {
    Fail(NameOf(type), ".", name,
         " belongs to a generic definition. Close it with zlua.make_generic_type");
  }
  if (group->kind() == fb::GroupKind::Methods) {
    const auto candidates = environment.arena.Copy(MethodsOf(binder, type, *group));
    PushMethods(L, facade, candidates);
    return Found::kValue;
  }
  if (group->kind() == fb::GroupKind::Field) {
    const MemberBinding& field = binder.MemberOf(type, group->target());
    if (field.record->kind() == fb::MemberKind::Constant) {
      PushConstant(environment, L, field.plan(), ConstantOf(binder, *field.owner, *field.record));
      return Found::kValue;
    }
  }
  for (const uint32_t ref : type.plan().candidates(*group)) {
    if (ref != kAbsent &&
        binder.MemberOf(type, ref).is(fb::MemberFlags::Static) != (scope == Scope::kStatic)) {
      type.plan().file().FailAsInvalid("a field or property is listed in the wrong scope");
    }
  }
  lua_pushlightuserdata(L, &NewAccessor(environment, type, *group));
  return Found::kAccessor;
}

void FailAsUnassignable(lua_State* L, Facade& facade, Scope scope, int key, Found found) {
  const std::string type = NameOf(facade.type);
  const std::string_view name = ToView(L, key);
  if (name.data() == nullptr) {
    Fail(type, " cannot be indexed with ", Describe(facade.environment, L, key),
         IsArray(facade.type.kind) ? ". Use :set(index, value)"
                                   : ". For an indexer, use :set_Item(key, value)");
  }
  if (found != Found::kNothing) Fail(type, ".", name, " is read-only");
  Fail(type, " has no ", scope == Scope::kStatic ? "static " : "", "field or property '", name, "'",
       SuggestMember(facade, scope, name));
}

}  // namespace zmeta::lua
