#include "runtime/lua/types/member_lookup.h"

#include <string>

#include "platform/error.h"
#include "runtime/binding/constants.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/values/describe.h"

namespace zmeta::lua {

Found PushPlannedMember(lua_State* L, TypeView& view, Scope scope, std::string_view name) {
  Environment& environment = view.environment;
  Binder& binder = environment.binder;
  Type& type = view.type;
  const fb::Group* group = FindGroup(type, scope, name);
  if (group == nullptr) {
    Member* method = FindBySignatureKey(binder, type, scope, name);
    method ? PushMethods(L, view, {&method, 1}) : lua_pushnil(L);
    return method ? Found::kValue : Found::kNothing;
  }
  if (type.is_open()) {
    Fail(NameOf(type), ".", name,
         " belongs to a generic definition. Close it with zlua.make_generic_type");
  }
  if (group->kind() == fb::GroupKind::Methods) {
    const auto candidates = MethodsOf(binder, type, *group);
    PushMethods(L, view, candidates);
    return Found::kValue;
  }
  return PushValueMember(L, view, scope, ValueOf(binder, type, *group));
}

Found PushValueMember(lua_State* L, TypeView& view, Scope scope, const ValueMember& value) {
  Environment& environment = view.environment;
  if (const Member& constant = value.any(); constant.is_constant()) {
    PushConstant(environment, L, constant.plan(),
                 ConstantOf(environment.binder, *constant.owner, *constant.record));
    return Found::kValue;
  }
  for (const Member* member : {value.reader, value.writer}) {
    if (member != nullptr && member->is(fb::MemberFlags::Static) != (scope == Scope::kStatic)) {
      view.type.plan().file().FailAsInvalid("a field or property is listed in the wrong scope");
    }
  }
  lua_pushlightuserdata(L, &NewAccessor(environment, value));
  return Found::kAccessor;
}

void RefuseBrackets(TypeView& view) {
  Environment& environment = view.environment;
  const std::string problem =
      ExplainBrackets(environment.binder, view.type, environment.dialect->name());
  if (!problem.empty()) Fail(problem);
}

void FailAsUnassignable(lua_State* L, TypeView& view, Scope scope, int key, Found found) {
  const std::string type = NameOf(view.type);
  const std::string_view name = ToText(L, key);
  if (name.data() == nullptr) {
    Fail(type, " cannot be indexed with ", Describe(view.environment, L, key),
         IsArray(view.type.kind) ? ". Use :set(index, value)"
                                 : ". For an indexer, use :set_Item(key, value)");
  }
  FailToSet(view.environment,
            found != Found::kNothing
                ? Concat(type, ".", name, " is read-only")
                : Concat(type, " has no ", scope == Scope::kStatic ? "static " : "",
                         "field or property '", name, "'", SuggestMember(view, scope, name)),
            name);
}

}  // namespace zmeta::lua
