// What xLua takes in place of a value of the right type.
#include "runtime/binding/core_calls.h"
#include "runtime/lua/values/stack_ranker.h"
#include "runtime/lua/values/vector_converter.h"
#include "runtime/lua/xlua/filler.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/members.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

bool IsNilForNumber(lua_State* L, int index, int end, const Type& type) {
  const bool is_number =
      type.kind == TypeKind::Enum || (IsPrimitive(type.kind) && type.kind != TypeKind::Boolean);
  return is_number && (index >= end || lua_isnil(L, index));
}

// Pushes the number that a string spells. Lua would wrap a long hexadecimal numeral around, so none
// is taken. It may round a float, so an integer takes none.
bool PushSpeltNumber(lua_State* L, int index, Type& target) {
  const std::string_view text = ToText(L, index);
  if (text.empty() || !xlua_rules::TakesNumerals(target) ||
      text.find_first_of("xX") != std::string_view::npos) {
    return false;
  }
  const size_t size_read = lua_stringtonumber(L, text.data());
  if (size_read == 0) return false;
  const TypeKind kind = Unlifted(target).kind;
  const bool is_float = kind == TypeKind::Single || kind == TypeKind::Double;
  if (size_read == text.size() + 1 && (is_float || lua_isinteger(L, -1) != 0)) return true;
  vm::Pop(L);
  return false;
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

// The converters themselves take a constant's name for an enum, and a table or a function for an
// `object`.
bool XLuaDialect::PushSubstitute(lua_State* L, int index, Type& target) {
  if (PushSpeltNumber(L, index, target)) return true;
  if (!vm::At(L, index).is_table()) return ZLuaDialect::PushSubstitute(L, index, target);
  if (TypeView* view = ToTypeView(environment_, L, index)) {
    StackRanker ranker(environment_, L);
    if (ranker.RankSubstitute(ranker.ValueAt(index), target) == Level::kNone) return false;
    PushTypeObject(L, *view);
    return true;
  }
  const TableTarget* known = table_targets_.Find(&target);
  if (known == nullptr) {
    Binder& binder = environment_.binder;
    const bool can_be_filled = xlua_rules::CanBeFilled(binder, target);
    known = &table_targets_.Set(
        &target, {MayConvertTable(binder, target),
                  can_be_filled ? &environment_.arena.New<Filler>(environment_, target) : nullptr});
  }
  if (known->has_operator && ZLuaDialect::PushSubstitute(L, index, target)) return true;
  if (known->filler != nullptr) known->filler->Push(L, index);
  return known->filler != nullptr;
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
