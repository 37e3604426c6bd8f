// What xLua takes in place of a value of the right type.
#include "platform/error.h"
#include "runtime/binding/core_calls.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/stack_ranker.h"
#include "runtime/lua/values/vector_converter.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/members.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

// Calls a method of the object at `object` with the `count` values on top, which it pops.
void CallMethod(lua_State* L, int object, const char* name, int count) {
  lua_getfield(L, object, name);
  lua_pushvalue(L, object);
  lua_rotate(L, -2 - count, 2);
  lua_call(L, 1 + count, 0);
}

bool HasField(const Type& type, std::string_view name) {
  const fb::Group* group = FindGroup(type, Scope::kInstance, name);
  return group != nullptr && group->kind() == fb::GroupKind::Field;
}

// Fills a new object as a script would, so that each part converts by the usual rules.
void PushFilled(Environment& environment, lua_State* L, int table, Type& type, Filling filling) {
  ReserveStack(L, 0);
  RefuseNamespace(L, table);
  PushTypeTable(environment, L, type);
  lua_call(L, 0, 1);
  const int object = lua_gettop(L);
  if (filling == Filling::kList) {
    if (!IsSequence(environment, L, table))
      Fail("expected ", NameOf(type), ", got a table that is no sequence");
    for (lua_Integer i = 1; lua_rawgeti(L, table, i) != LUA_TNIL; ++i)
      CallMethod(L, object, "Add", 1);
    return lua_settop(L, object);
  }
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_settop(L, object + 1)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    if (filling == Filling::kDictionary) {
      CallMethod(L, object, "set_Item", 2);
    } else if (HasField(type, ToText(L, -2))) {
      lua_settable(L, object);
    }
  }
}

bool IsNilForNumber(lua_State* L, int index, int end, const Type& type) {
  const bool is_number =
      type.kind == TypeKind::Enum || (IsPrimitive(type.kind) && type.kind != TypeKind::Boolean);
  return is_number && (index >= end || lua_isnil(L, index));
}

// For `params object[]`, a lone table or nil is an element, and not the array.
Arguments WrapLoneElement(Environment& environment, lua_State* L, const Member& method,
                          Arguments arguments) {
  Type& array = *method.signature->parameters.back().type;
  int declared = 0;
  for (const Parameter& parameter : method.signature->parameters)
    declared += parameter.argument_count(DialectName::kXLua);
  int last = arguments.end() - 1;
  if (array.element().kind != TypeKind::Object || arguments.count != declared ||
      !(lua_isnil(L, last) || lua_istable(L, last))) {
    return arguments;
  }
  StackRanker ranker(environment, L);
  if (ranker.Rank(ranker.ValueAt(last), {&array.element()}) == Level::kNone) return arguments;

  ReserveStack(L, arguments.count);
  const Arguments amended{arguments.receiver, lua_gettop(L) + 1, arguments.count};
  for (int index = arguments.first; index < last; ++index) lua_pushvalue(L, index);
  const VectorConverter& converter = VectorConverter::Of(environment, array);
  Word scratch;
  converter.Push(L, converter.Gather(L, last, arguments.end(), &scratch));
  return amended;
}

}  // namespace

Filling FillingOf(Binder& binder, Type& type) {
  if (xlua_rules::AsList(binder, type) != nullptr) return Filling::kList;
  return xlua_rules::AsDictionary(binder, type) ? Filling::kDictionary : Filling::kFields;
}

// The converters themselves take a constant's name for an enum, and a table or a function for an
// `object`.
bool XLuaDialect::PushSubstitute(lua_State* L, int index, Type& target) {
  if (!vm::At(L, index).is_table()) return ZLuaDialect::PushSubstitute(L, index, target);
  const Arguments table{0, index, 1};
  Decisions<Filling>* decisions = fillings_.Find(&target);
  if (const Filling* known = decisions ? decisions->Find(environment_, L, table) : nullptr) {
    PushFilled(environment_, L, index, target, *known);
    return true;
  }

  if (ZLuaDialect::PushSubstitute(L, index, target)) return true;
  StackRanker ranker(environment_, L);
  if (ranker.RankSubstitute(ranker.ValueAt(index), target) == Level::kNone) return false;
  if (TypeView* view = ToTypeView(environment_, L, index)) {
    PushTypeObject(L, *view);
    return true;
  }
  if (decisions == nullptr) decisions = &fillings_.Set(&target, {});
  const Filling filling = FillingOf(environment_.binder, target);
  PushFilled(environment_, L, index, target, decisions->Remember(environment_, L, table, filling));
  return true;
}

// A lenient method ignores further arguments, takes nil for a missing one, and takes nil for zero.
// An overload is chosen by the strict rules, so its arguments come through this unchanged.
Arguments XLuaDialect::AmendArguments(lua_State* L, const Member& method, Arguments arguments) {
  if (method.is(fb::MemberFlags::Variadic))
    return WrapLoneElement(environment_, L, method, arguments);
  if (arguments.count < 0 || !xlua_rules::IsLenient(method)) return arguments;
  int count = 0;
  bool is_coerced = false;
  for (const Parameter& parameter : method.signature->parameters) {
    if (parameter.argument_count(DialectName::kXLua) == 0) continue;
    is_coerced |= IsNilForNumber(L, arguments.first + count++, arguments.end(), *parameter.type);
  }
  if (!is_coerced && count <= arguments.count) return {arguments.receiver, arguments.first, count};

  ReserveStack(L, count);
  const Arguments amended{arguments.receiver, lua_gettop(L) + 1, count};
  int index = arguments.first;
  for (const Parameter& parameter : method.signature->parameters) {
    if (parameter.argument_count(DialectName::kXLua) == 0) continue;
    if (IsNilForNumber(L, index, arguments.end(), *parameter.type)) {
      lua_pushinteger(L, 0);
    } else {
      index < arguments.end() ? lua_pushvalue(L, index) : lua_pushnil(L);
    }
    ++index;
  }
  return amended;
}

}  // namespace zmeta::lua::xlua
