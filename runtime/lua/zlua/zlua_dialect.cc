#include "runtime/lua/zlua/zlua_dialect.h"

#include <algorithm>

#include "platform/error.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/calls/marshal_converter.h"
#include "runtime/lua/delegates/delegate_converter.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/delegates/routines.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/types/instance_metatable.h"
#include "runtime/lua/types/member_lookup.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/any_converter.h"
#include "runtime/lua/values/stack_ranker.h"
#include "runtime/lua/values/struct_converter.h"
#include "runtime/lua/values/vector_converter.h"
#include "runtime/lua/zlua/library.h"
#include "runtime/lua/zlua/root_table.h"
#include "schema/model/awaiting.h"
#include "schema/model/members.h"

namespace zmeta::lua {

void ZLuaDialect::InstallGlobals(lua_State* L) {
  PushRootTable(environment_, L);
  lua_setglobal(L, "CSharp");
  PushLibrary(environment_, L);
  lua_getfield(L, -1, "signature");
  lua_setglobal(L, "__zlua_create_signature");
  lua_setglobal(L, "zlua");
}

Found ZLuaDialect::PushMember(lua_State* L, TypeView& view, Scope scope, std::string_view name) {
  const Found found = PushPlannedMember(L, view, scope, name);
  if (found != Found::kNothing || scope == Scope::kInstance) return found;

  const Candidates generic = FindGenericInstanceMethods(environment_.binder, view.type, name);
  if (generic.empty()) return Found::kNothing;
  PushMethods(L, view, generic);
  return Found::kValue;
}

void ZLuaDialect::PushConstructor(lua_State* L, TypeView& view) { PushPlannedConstructor(L, view); }

void ZLuaDialect::PushNewMetatable(lua_State* L, TypeView& view, Form form) {
  PushNewInstanceMetatable(L, view, form);
}

void ZLuaDialect::Wake(Instance& dormant) { environment_.Get<ObjectTable>().Wake(dormant); }

const Converter& ZLuaDialect::NewConverter(const MarshalledType& target) {
  if (target.rule.kind != fb::MarshalKind::Default)
    return NewMarshalConverter(environment_, target);
  Type& type = *target.type;
  if (const LuaKind held = KindHeldBy(type); held != LuaKind::kOther) {
    return NewHolderConverter(environment_, type, held);
  }
  Arena& arena = environment_.arena;
  switch (type.kind) {
    case TypeKind::Void:
      Fail("System.Void has no values");
    case TypeKind::Decimal:
    case TypeKind::Struct:
    case TypeKind::Nullable:
      return NewStructConverter(environment_, type);
    case TypeKind::String:
      return arena.New<StringConverter>(environment_, type);
    case TypeKind::Object:
      return arena.New<AnyConverter<ObjectConverter>>(environment_, type);
    case TypeKind::Class:
    case TypeKind::Interface:
    case TypeKind::Array:
      return arena.New<ObjectConverter>(environment_, type);
    case TypeKind::Delegate:
      return arena.New<DelegateConverter>(environment_, type);
    case TypeKind::Vector:
      return arena.New<VectorConverter>(environment_, type);
    default:
      return NewScalarConverter(environment_, type);
  }
}

bool ZLuaDialect::ConvertToStruct(lua_State* L, int index, const Converter& target, void* scratch) {
  // A handle stands for its value before any operator does, and tables are seldom for an operator.
  const vm::Slot value = vm::At(L, index);
  if (value.is_pointer() || value.is_table()) return false;
  const Method* conversion = ChooseConversion(L, index, target.type());
  return conversion != nullptr && conversion->ConvertQuickly(L, index, target, scratch);
}

Method* ZLuaDialect::ChooseConversion(lua_State* L, int index, Type& target) {
  Member* conversion = StackRanker(environment_, L).FindUserConversionAt(index, target);
  if (conversion == nullptr) return nullptr;
  Overloads* rivals = vm::At(L, index).type() == LUA_TNUMBER ? RivalConversionsTo(target) : nullptr;
  Method* chosen = rivals ? rivals->Choose(L, {0, index, 1}) : nullptr;
  return chosen ? chosen : &Method::Of(environment_, *conversion);
}

Overloads* ZLuaDialect::RivalConversionsTo(Type& target) {
  if (Overloads* const* known = rival_conversions_.Find(&target)) return *known;
  Arena& arena = environment_.arena;
  const Conversions all = ConversionsTo(environment_.binder, target, nullptr, /*from_float=*/false);
  const bool has_enum = std::any_of(all.begin(), all.end(), [](const Member* conversion) {
    return Unlifted(*conversion->signature->parameters.front().type).kind == TypeKind::Enum;
  });
  return rival_conversions_.Set(
      arena, &target, has_enum ? &arena.New<Overloads>(environment_, arena.Copy(all)) : nullptr);
}

bool ZLuaDialect::PushSubstitute(lua_State* L, int index, Type& target) {
  if (const OpaqueValue* opaque = environment_.Get<OpaqueHandles>().Find(L, index)) {
    if (IsPointer(target.kind) && !IsPointer(opaque->converter->type().kind)) return false;
    opaque->converter->Push(L, opaque->place);
    return true;
  }
  if (lua_isthread(L, index) && TakesCoroutine(target)) {
    PushRoutine(environment_, L, index);
    return true;
  }
  const auto fits = [&] {
    StackRanker ranker(environment_, L);
    return ranker.RankBuiltIn(ranker.ValueAt(index), {&target}) != Level::kNone;
  };
  Instance* box = ToInstance(L, index);
  if (box != nullptr && (IsPrimitive(target.kind) || target.kind == TypeKind::Enum) && fits()) {
    Object* pin = nullptr;
    Converter::Plain(environment_, BestTypeOf(*box))
        .Push(L, box->PinValue(environment_.host, &pin));
    return true;
  }
  Method* conversion = ChooseConversion(L, index, target);
  if (conversion != nullptr) conversion->Call(L, {0, index, 1});
  return conversion != nullptr;
}

}  // namespace zmeta::lua
