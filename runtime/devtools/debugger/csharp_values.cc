#include "runtime/devtools/debugger/csharp_values.h"

#include <map>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/delegates/failures.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/enumeration.h"
#include "runtime/lua/types/member_lookup.h"
#include "runtime/lua/values/describe.h"

namespace zmeta::debugger {
namespace {

// The arguments of the natives.
enum SubjectArgument : int { kSubject = 1, kIsStatic, kMemberName, kNewValue };

// An accessor lies in the arena, so each is made only once.
struct InspectedAccessors {
  lua::Accessor& Of(lua::Environment& environment, const ValueMember& value) {
    lua::Accessor*& accessor = known[{value.reader, value.writer}];
    if (accessor == nullptr) accessor = &lua::NewAccessor(environment, value);
    return *accessor;
  }

  std::map<std::pair<Member*, Member*>, lua::Accessor*> known;
};

// Of an object, as it really is, or of a type's table. Null for any other value.
Type* TypeOfSubject(lua_State* L, lua::Environment& environment) {
  if (const lua::Instance* instance = lua::ToInstance(L, kSubject)) {
    return &lua::BestTypeOf(*instance);
  }
  const auto& views = environment.Get<lua::TypeViews>();
  const lua::vm::Slot subject = lua::vm::At(L, kSubject);
  lua::TypeView* view = views.FindByTable(subject);
  if (view == nullptr) view = views.FindByTable(subject, &lua::TypeView::statics);
  return view ? &view->type : nullptr;
}

Type& RequireTypeOfSubject(lua_State* L, lua::Environment& environment) {
  Type* type = TypeOfSubject(L, environment);
  if (type == nullptr) lua::FailAsMismatch(environment, L, kSubject, "a C# object");
  return *type;
}

Scope ScopeArgument(lua_State* L) {
  return lua_toboolean(L, kIsStatic) != 0 ? Scope::kStatic : Scope::kInstance;
}

ValueMember MemberArgument(lua_State* L, lua::Environment& environment) {
  Type& type = RequireTypeOfSubject(L, environment);
  const fb::Group* group = FindGroup(type, ScopeArgument(L), lua::ToText(L, kMemberName));
  if (group == nullptr) Fail(NameOf(type), " has no ", lua::ToText(L, kMemberName));
  return ValueOf(environment.binder, type, *group);
}

int ReturnTypeOfValue(lua_State* L, lua::Environment& environment) {
  const Type* type = TypeOfSubject(L, environment);
  if (type == nullptr) return 0;
  const lua::Instance* instance = lua::ToInstance(L, kSubject);
  const char* kind = "object";
  if (instance == nullptr) {
    kind = "type";
  } else if (IsArray(type->kind)) {
    kind = "array";
  } else if (type->kind == TypeKind::Enum || IsPrimitive(type->kind)) {
    kind = "scalar";
  } else if (IsStruct(type->kind)) {
    kind = "struct";
  }
  lua::PushOwnedText(L, instance ? lua::Describe(environment, L, kSubject) : NameOf(*type));
  lua_pushstring(L, kind);
  return 2;
}

int ReturnIsEnumerable(lua_State* L, lua::Environment& environment) {
  const lua::Instance* instance = lua::ToInstance(L, kSubject);
  lua::vm::PushBoolean(L, instance != nullptr && environment.Get<CoreCalls>().Accepts(
                                                     CoreCall::kGetEnumerator, instance->klass));
  return 1;
}

int ReturnValueMembers(lua_State* L, lua::Environment& environment) {
  Type& type = RequireTypeOfSubject(L, environment);
  const Scope scope = ScopeArgument(L);
  lua_newtable(L);
  if (type.is_open()) return 1;
  const int members = lua_gettop(L);
  type.plan().ForEachGroup(*type.record, scope, [&](const fb::Group& group) {
    if (group.kind() == fb::GroupKind::Methods) return;
    const ValueMember value = ValueOf(environment.binder, type, group);
    if (value.reader == nullptr) return;
    lua::PushText(L, type.plan().string(group.name()));
    lua_createtable(L, 0, 2);
    lua::vm::PushBoolean(L, value.reader->is_method());
    lua_setfield(L, -2, "is_property");
    lua::vm::PushBoolean(L, value.writer != nullptr);
    lua_setfield(L, -2, "is_writable");
    lua_rawset(L, members);
  });
  return 1;
}

int ReadValueMember(lua_State* L, lua::Environment& environment) {
  const ValueMember value = MemberArgument(L, environment);
  if (value.any().is_constant()) {
    lua::PushValueMember(L, lua::TypeView::Of(environment, *value.any().owner), Scope::kStatic,
                         value);
  } else {
    environment.Get<InspectedAccessors>().Of(environment, value).Get(L, kSubject);
  }
  return 1;
}

int WriteValueMember(lua_State* L, lua::Environment& environment) {
  const ValueMember value = MemberArgument(L, environment);
  environment.Get<InspectedAccessors>().Of(environment, value).Set(L, kSubject, kNewValue);
  return 0;
}

int ReturnArrayLength(lua_State* L, lua::Environment& environment) {
  host::Object* array = nullptr;
  environment.host.Pin(lua::RequireInstance(environment, L, kSubject).reference, &array);
  lua_pushinteger(L, host::ArrayLength(array));
  return 1;
}

int ReturnArrayElement(lua_State* L, lua::Environment& environment) {
  constexpr int kPosition = 2;
  const lua::Instance& instance = lua::RequireInstance(environment, L, kSubject);
  const lua::Converter& element =
      lua::Converter::For(environment, AsOneValue(lua::BestTypeOf(instance).element()));
  host::Object* array = nullptr;
  environment.host.Pin(instance.reference, &array);
  const auto position = static_cast<lua_Unsigned>(lua_tointeger(L, kPosition));
  if (position >= host::ArrayLength(array)) Fail("the array has no such element");
  element.Push(L, host::ArrayElements(array) + position * element.layout().size);
  host::KeepPinned(array);
  return 1;
}

int ReturnNameOfMethod(lua_State* L, lua::Environment& /*environment*/) {
  const std::optional<lua::MethodClosure> closure = lua::ToMethodClosure(L, kSubject);
  if (!closure) return 0;
  lua::PushOwnedText(L, NameOf(*closure->candidates().front()));
  return 1;
}

}  // namespace

void SetCSharpNatives(lua_State* L, lua::Environment& environment) {
  lua::SetClosure<ReturnTypeOfValue>(L, "type_of", environment);
  lua::SetClosure<ReturnIsEnumerable>(L, "is_enumerable", environment);
  lua::SetClosure<lua::Each>(L, "each", environment);
  lua::SetClosure<ReturnValueMembers>(L, "members", environment);
  lua::SetClosure<ReadValueMember>(L, "read", environment);
  lua::SetClosure<WriteValueMember>(L, "write", environment);
  lua::SetClosure<ReturnArrayLength>(L, "length", environment);
  lua::SetClosure<ReturnArrayElement>(L, "element", environment);
  lua::SetClosure<ReturnNameOfMethod>(L, "method_name", environment);
  lua_pushcfunction(L, lua::ReportError);
  lua_setfield(L, -2, "entry_from_csharp");
}

}  // namespace zmeta::debugger
