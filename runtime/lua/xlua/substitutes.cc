// What xLua takes in place of a value of the right type.
#include "runtime/binding/relations.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/type_table.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

TypeBinding* FindInterface(Binder& binder, TypeBinding& type, std::string_view name) {
  const std::vector<TypeBinding*> found = FindAncestors(binder, type, name);
  return found.size() == 1 ? found.front() : nullptr;
}

TypeBinding* AsList(Binder& binder, TypeBinding& type) {
  return FindInterface(binder, type, "System.Collections.Generic.IList`1");
}

TypeBinding* AsDictionary(Binder& binder, TypeBinding& type) {
  return FindInterface(binder, type, "System.Collections.Generic.IDictionary`2");
}

// Null if ZLua.dll has no plan.
TypeBinding* HolderOf(Binder& binder, lua_State* L, int index) {
  AssemblyBinding* zlua = binder.FindAssembly("ZLua");
  return zlua ? binder.FindType(*zlua, lua_istable(L, index) ? "XLua.LuaTable" : "XLua.LuaFunction")
              : nullptr;
}

// Calls a method of the object at `object` with the `count` values on top, which it pops.
void CallMethod(lua_State* L, int object, const char* name, int count) {
  lua_getfield(L, object, name);
  lua_pushvalue(L, object);
  lua_rotate(L, -2 - count, 2);
  lua_call(L, 1 + count, 0);
}

// Fills a new object as a script would, so that each part converts by the usual rules.
void PushFilled(Environment& environment, lua_State* L, int table, TypeBinding& type) {
  Binder& binder = environment.binder;
  ReserveStack(L, 0);
  RefuseNamespace(L, table);
  PushTypeTable(environment, L, type);
  lua_call(L, 0, 1);
  const int object = lua_gettop(L);
  if (AsList(binder, type) != nullptr) {
    if (!IsSequence(L, table)) Fail("expected ", NameOf(type), ", got a table that is no sequence");
    for (lua_Integer i = 1; lua_rawgeti(L, table, i) != LUA_TNIL; ++i)
      CallMethod(L, object, "Add", 1);
    return lua_settop(L, object);
  }
  const bool is_dictionary = AsDictionary(binder, type) != nullptr;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_settop(L, object + 1)) {
    const fb::Group* group = FindGroup(type, Scope::kInstance, ToView(L, -2));
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    if (is_dictionary) {
      CallMethod(L, object, "set_Item", 2);
    } else if (group != nullptr && group->kind() == fb::GroupKind::Field) {
      lua_settable(L, object);
    }
  }
}

bool IsNilForNumber(lua_State* L, int index, int end, const TypeBinding& type) {
  const bool is_number =
      type.kind == TypeKind::Enum || (IsPrimitive(type.kind) && type.kind != TypeKind::Boolean);
  return is_number && (index >= end || lua_isnil(L, index));
}

// For `params object[]`, a lone table or nil is an element, and not the array.
Arguments WrapLoneElement(Environment& environment, lua_State* L, const MemberBinding& method,
                          Arguments arguments) {
  TypeBinding& array = *method.signature->parameters.back().type;
  int declared = 0;
  for (const ParameterSlot& slot : method.signature->parameters) declared += slot.width();
  int last = arguments.end() - 1;
  if (array.element().kind != TypeKind::Object || arguments.count != declared ||
      !(lua_isnil(L, last) || lua_istable(L, last)) ||
      Rank(environment, L, last, {&array.element()}) == Level::kNone) {
    return arguments;
  }
  ReserveStack(L, arguments.count);
  const Arguments amended{arguments.receiver, lua_gettop(L) + 1, arguments.count};
  for (int index = arguments.first; index < last; ++index) lua_pushvalue(L, index);
  const VectorConverter& converter = VectorConverter::Of(environment, array);
  Word scratch;
  converter.Push(L, converter.Gather(L, last, arguments.end(), &scratch));
  return amended;
}

bool IsLenient(const MemberBinding& method) {
  if (method.is_constructor() || method.is(fb::MemberFlags::Variadic)) return false;
  const std::span<const ParameterSlot> slots = method.signature->parameters;
  return std::all_of(slots.begin(), slots.end(), [](const ParameterSlot& slot) {
    return slot.record->default_value() == kAbsent && slot.width() <= 1;
  });
}

}  // namespace

Level XLuaDialect::RankSubstitute(lua_State* L, int index, TypeBinding& type) {
  Binder& binder = environment_.binder;
  const int given = lua_type(L, index);
  const auto if_so = [](bool fits, Level level) { return fits ? level : Level::kNone; };
  if (given == LUA_TSTRING) return if_so(type.kind == TypeKind::Enum, Level::kLastResort);
  if (given == LUA_TLIGHTUSERDATA) return if_so(type.kind == TypeKind::IntPtr, Level::kImplicit);
  if (given != LUA_TTABLE && given != LUA_TFUNCTION) return Level::kNone;
  if (ToFacade(environment_, L, index) != nullptr) {
    if (type.kind == TypeKind::Object) return Level::kToObject;
    return if_so(type.kind == TypeKind::Class && type.definition_name() == "System.Type",
                 Level::kImplicit);
  }
  if (type.kind == TypeKind::Object)
    return if_so(HolderOf(binder, L, index) != nullptr, Level::kToObject);
  const bool can_be_made =
      type.kind == TypeKind::Struct ||
      (type.kind == TypeKind::Class && FindDefaultConstructor(binder, type) != nullptr);
  if (given != LUA_TTABLE || !can_be_made) return Level::kNone;
  if (TypeBinding* list = AsList(binder, type)) {
    return if_so(RankElements(environment_, L, index, list->element()) != Level::kNone,
                 Level::kNarrowing);
  }
  return Level::kUserDefined;
}

void XLuaDialect::PushSubstitute(lua_State* L, int index, TypeBinding& type) {
  if (const Facade* facade = ToFacade(environment_, L, index)) {
    PushTypeObject(environment_, L, facade->type);
  } else if (type.kind == TypeKind::Enum) {
    PushEnum(environment_, L, index, type);
  } else if (type.kind == TypeKind::Object) {
    TypeBinding& holder = *HolderOf(environment_.binder, L, index);
    Word scratch;
    void* object = Converter::Plain(environment_, holder).Require(L, index, &scratch);
    environment_.objects.PushObject(L, static_cast<Handle>(object),
                                    Facade::Of(environment_, holder));
  } else {
    PushFilled(environment_, L, index, type);
  }
}

// A method with no defaults ignores further arguments, and takes nil for zero and for a
// missing one. A dispatcher has chosen by the strict rules, and so never needs this.
Arguments XLuaDialect::AmendArguments(lua_State* L, const MemberBinding& method,
                                      Arguments arguments) {
  if (method.is(fb::MemberFlags::Variadic))
    return WrapLoneElement(environment_, L, method, arguments);
  if (arguments.count < 0 || !IsLenient(method)) return arguments;
  int count = 0;
  bool is_coerced = false;
  for (const ParameterSlot& slot : method.signature->parameters) {
    if (slot.width() == 0) continue;
    is_coerced |= IsNilForNumber(L, arguments.first + count++, arguments.end(), *slot.type);
  }
  if (!is_coerced && count <= arguments.count) return {arguments.receiver, arguments.first, count};

  ReserveStack(L, count);
  const Arguments amended{arguments.receiver, lua_gettop(L) + 1, count};
  int index = arguments.first;
  for (const ParameterSlot& slot : method.signature->parameters) {
    if (slot.width() == 0) continue;
    if (IsNilForNumber(L, index, arguments.end(), *slot.type)) {
      lua_pushinteger(L, 0);
    } else {
      index < arguments.end() ? lua_pushvalue(L, index) : lua_pushnil(L);
    }
    ++index;
  }
  return amended;
}

}  // namespace zmeta::lua::xlua
