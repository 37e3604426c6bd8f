#include "runtime/lua/ranking.h"

#include <algorithm>
#include <utility>

#include "runtime/binding/relations.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/held_values.h"
#include "runtime/lua/user_conversions.h"

namespace zmeta::lua {
namespace {

using fb::MarshalKind;

Level If(bool fits, Level level) { return fits ? level : Level::kNone; }

bool Holds(TypeKind kind, lua_Integer number) {
  switch (kind) {
    case TypeKind::SByte:
      return std::in_range<int8_t>(number);
    case TypeKind::Byte:
      return std::in_range<uint8_t>(number);
    case TypeKind::Int16:
      return std::in_range<int16_t>(number);
    case TypeKind::Char:
    case TypeKind::UInt16:
      return std::in_range<uint16_t>(number);
    case TypeKind::Int32:
      return std::in_range<int32_t>(number);
    case TypeKind::UInt32:
      return std::in_range<uint32_t>(number);
    case TypeKind::IntPtr:
      return std::in_range<intptr_t>(number);
    case TypeKind::UIntPtr:
      return static_cast<lua_Integer>(static_cast<uintptr_t>(number)) == number;
    default:
      return kind == TypeKind::Int64 || kind == TypeKind::UInt64;
  }
}

// C#'s implicit constant conversions, of an `int` or else a `long`.
bool IsConstantConversion(TypeKind kind, lua_Integer number) {
  if (kind == TypeKind::UInt64) return number >= 0;
  return kind == TypeKind::Int64 ||
         (kind >= TypeKind::SByte && kind <= TypeKind::UInt32 && std::in_range<int32_t>(number));
}

Level RankNumber(lua_State* L, int index, const TypeBinding& type) {
  const bool is_integer = lua_isinteger(L, index) != 0;
  if (type.kind == TypeKind::Double) return Level::kImplicit;
  if (type.kind == TypeKind::Single) return is_integer ? Level::kImplicit : Level::kToSingle;
  if (type.kind == TypeKind::Decimal) return Level::kToDecimal;
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(L, index, &is_whole);
  const TypeKind storage = type.record->storage();
  if (is_whole == 0 || !Holds(storage, number)) return Level::kNone;
  if (number < 0 && (storage == TypeKind::UInt64 || storage == TypeKind::UIntPtr))
    return Level::kLastResort;
  if (!is_integer) return Level::kWholeFloat;
  return IsConstantConversion(type.kind, number) ? Level::kImplicit : Level::kNarrowing;
}

Level RankInstance(Environment& environment, const Instance& instance, TypeBinding& type) {
  if (environment.class_relations.Fits(instance.klass, type)) {
    return type.kind == TypeKind::Object ? Level::kToObject : Level::kImplicit;
  }
  if (!IsPrimitive(type.kind) && type.kind != TypeKind::Enum) return Level::kNone;
  const TypeKind boxed = BestTypeOf(instance).kind;
  if (Widens(boxed, type.kind)) return Level::kImplicit;
  const bool from_enum = boxed == TypeKind::Enum && IsInteger(type.kind);
  return If(from_enum || (IsInteger(boxed) && IsInteger(type.record->storage())),
            Level::kLastResort);
}

Level RankLiteral(Environment& environment, lua_State* L, int index, const Slot& slot) {
  TypeBinding& type = *slot.type;
  const TypeKind kind = KindOfLiteral(L, index);
  if (type.kind == TypeKind::Object) return Level::kToObject;
  if (type.kind == TypeKind::Vector) {
    return If(kind == TypeKind::String && type.element().kind == TypeKind::Byte,
              slot.marshal.kind == MarshalKind::Bytes ? Level::kImplicit : Level::kNarrowing);
  }
  if (type.kind == TypeKind::String && slot.marshal.kind == MarshalKind::UserData)
    return Level::kNone;
  if (IsReference(type.kind)) {
    Binder& binder = environment.binder;
    return If(IsSubtype(binder, binder.CoreType(kind), type), Level::kImplicit);
  }
  if (lua_type(L, index) == LUA_TNUMBER) return RankNumber(L, index, type);
  return If(kind == type.kind, Level::kImplicit);
}

bool TakesExactly(Binder& binder, TypeBinding& delegate, uint32_t parameter_count) {
  const std::vector<MemberBinding*> invoke =
      FindMethods(binder, delegate, Scope::kInstance, "Invoke");
  return !invoke.empty() && invoke.front()->record->parameter_count() == parameter_count;
}

bool ConvertsTo(Binder& binder, TypeBinding& from, TypeBinding& to) {
  return HasStandardConversion(binder, from, to) || HasUserConversion(binder, from, to);
}

}  // namespace

Level RankBuiltIn(Environment& environment, lua_State* L, int index, const Slot& slot) {
  TypeBinding& type = *slot.type;
  const int lua_kind = lua_type(L, index);
  if (lua_kind == LUA_TTABLE && slot.marshal.kind == MarshalKind::Table) return Level::kImplicit;
  if (type.kind == TypeKind::Nullable && lua_kind != LUA_TLIGHTUSERDATA) {
    if (lua_kind == LUA_TNIL) return Level::kImplicit;
    return RankBuiltIn(environment, L, index, SingleSlot(type.element()));
  }
  // Second to an array or a delegate, which say more about the value.
  if (lua_kind == HeldLuaType(type) && lua_kind != LUA_TNONE) return Level::kToSingle;
  switch (lua_kind) {
    case LUA_TNIL:
      return type.kind == TypeKind::Object
                 ? Level::kToObject
                 : If(!IsValueType(type.kind) && !IsPointer(type.kind), Level::kImplicit);
    case LUA_TBOOLEAN:
    case LUA_TNUMBER:
    case LUA_TSTRING:
      return RankLiteral(environment, L, index, slot);
    case LUA_TFUNCTION:
      return If(type.kind == TypeKind::Delegate, Level::kImplicit);
    case LUA_TTABLE:
      return If(type.kind == TypeKind::Vector &&
                    RankElements(environment, L, index, type.element()) != Level::kNone,
                Level::kImplicit);
    case LUA_TLIGHTUSERDATA:
      if (TypeBinding* held = TypeOfValue(environment, L, index)) {
        return If(
            HasStandardConversion(environment.binder, *held, type),
            type.kind == TypeKind::Object && held != &type ? Level::kToObject : Level::kImplicit);
      }
      return If(IsPointer(type.kind), Level::kImplicit);
    default:
      const Instance* instance = ToInstance(L, index, environment);
      return instance ? RankInstance(environment, *instance, type) : Level::kNone;
  }
}

Level Rank(Environment& environment, lua_State* L, int index, const Slot& slot) {
  const Level level = RankBuiltIn(environment, L, index, slot);
  if (level != Level::kNone) return level;
  if (FindUserConversion(environment, L, index, *slot.type) != nullptr) return Level::kUserDefined;
  return environment.dialect->RankSubstitute(L, index, Unlifted(*slot.type));
}

Level RankElements(Environment& environment, lua_State* L, int index, TypeBinding& element) {
  ReserveStack(L, 2);
  if (!IsSequence(L, index)) return Level::kNone;
  const Slot slot = SingleSlot(element);
  const auto length = static_cast<lua_Integer>(lua_rawlen(L, index));
  Level worst = Level::kImplicit;
  for (lua_Integer i = 1; i <= length && worst != Level::kNone; ++i) {
    lua_rawgeti(L, index, i);
    worst = std::max(worst, Rank(environment, L, lua_gettop(L), slot));
    lua_pop(L, 1);
  }
  return worst;
}

bool IsSequence(lua_State* L, int index) {
  const lua_Unsigned length = lua_rawlen(L, index);
  lua_Unsigned count = 0;
  for (lua_pushnil(L); lua_next(L, index) != 0; lua_pop(L, 1), ++count) {
    if (lua_isinteger(L, -2) == 0 ||
        static_cast<lua_Unsigned>(lua_tointeger(L, -2)) - 1 >= length) {
      lua_pop(L, 2);
      return false;
    }
  }
  return count == length;
}

TypeKind KindOfLiteral(lua_State* L, int index) {
  switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
      return TypeKind::Boolean;
    case LUA_TSTRING:
      return TypeKind::String;
    case LUA_TNUMBER:
      if (lua_isinteger(L, index) == 0) return TypeKind::Double;
      return std::in_range<int32_t>(lua_tointeger(L, index)) ? TypeKind::Int32 : TypeKind::Int64;
    default:
      return TypeKind::Void;
  }
}

TypeBinding* TypeOfValue(Environment& environment, lua_State* L, int index) {
  if (const Instance* instance = ToInstance(L, index, environment)) return &BestTypeOf(*instance);
  if (const OpaqueValue* opaque = environment.opaque_handles.Find(L, index)) {
    return &opaque->converter->type();
  }
  const TypeKind kind = KindOfLiteral(L, index);
  return kind == TypeKind::Void ? nullptr : &environment.binder.CoreType(kind);
}

int CompareTargets(Environment& environment, lua_State* L, int index, TypeBinding& first,
                   TypeBinding& second) {
  if (&first == &second) return 0;
  if (lua_istable(L, index) && first.kind == TypeKind::Vector && second.kind == TypeKind::Vector) {
    const int difference = static_cast<int>(RankElements(environment, L, index, first.element())) -
                           static_cast<int>(RankElements(environment, L, index, second.element()));
    if (difference != 0) return difference;
    lua_rawgeti(L, index, 1);
    const int order =
        CompareTargets(environment, L, lua_gettop(L), first.element(), second.element());
    lua_pop(L, 1);
    return order;
  }
  if (lua_isfunction(L, index) && first.kind == TypeKind::Delegate &&
      second.kind == TypeKind::Delegate) {
    const uint32_t count = CountParameters(L, index);
    return static_cast<int>(TakesExactly(environment.binder, second, count)) -
           static_cast<int>(TakesExactly(environment.binder, first, count));
  }
  const TypeBinding* exact = TypeOfValue(environment, L, index);
  if (exact == &first || exact == &second) return exact == &first ? -1 : 1;
  const int wider = static_cast<int>(ConvertsTo(environment.binder, second, first)) -
                    static_cast<int>(ConvertsTo(environment.binder, first, second));
  const TypeKind a = Unlifted(first).kind;
  const TypeKind b = Unlifted(second).kind;
  if (wider != 0 || !IsInteger(a) || !IsInteger(b)) return wider;
  return static_cast<int>(IsSigned(b)) - static_cast<int>(IsSigned(a));
}

Arity ArityOf(const Signature& signature, bool is_variadic) {
  Arity arity{0, 0};
  for (const ParameterSlot& slot :
       signature.parameters.first(signature.parameters.size() - (is_variadic ? 1 : 0))) {
    arity.most += slot.width();
    if (!slot.may_be_left_out()) arity.least = arity.most;
  }
  if (is_variadic) arity.most = Arity::kUnlimited;
  return arity;
}

Pairing Pair(Environment& environment, lua_State* L, MemberBinding& member, Arguments arguments) {
  const bool is_variadic = member.is(fb::MemberFlags::Variadic);
  const std::span<const ParameterSlot> slots = environment.binder.SignatureOf(member).parameters;
  int left = arguments.count;
  for (const ParameterSlot& slot : slots.first(slots.size() - (is_variadic ? 1 : 0))) {
    if (left == 0 && slot.may_be_left_out()) continue;
    left -= slot.width();
    if (left < 0) return Pairing::kNone;
  }
  if (!is_variadic) return left == 0 ? Pairing::kDeclared : Pairing::kNone;
  if (left != 1) return Pairing::kSpread;

  const int last = arguments.end() - 1;
  if (Rank(environment, L, last, slots.back()) != Level::kNone) return Pairing::kDeclared;
  // A table that is no element either is a faulty array, and is reported as that.
  const bool is_array =
      lua_istable(L, last) &&
      Rank(environment, L, last, SingleSlot(slots.back().type->element())) == Level::kNone;
  return is_array ? Pairing::kDeclared : Pairing::kSpread;
}

}  // namespace zmeta::lua
