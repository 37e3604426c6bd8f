#include "schema/model/ranking.h"

#include <algorithm>
#include <utility>

#include "platform/numbers.h"
#include "schema/model/awaiting.h"
#include "schema/model/members.h"
#include "schema/model/relations.h"
#include "schema/model/xlua_rules.h"

namespace zmeta {
namespace {

using fb::MarshalKind;

Level If(bool fits, Level level) { return fits ? level : Level::kNone; }

bool CanHold(TypeKind kind, int64_t number) {
  switch (kind) {
    case TypeKind::SByte:
      return InRange<int8_t>(number);
    case TypeKind::Byte:
      return InRange<uint8_t>(number);
    case TypeKind::Int16:
      return InRange<int16_t>(number);
    case TypeKind::Char:
    case TypeKind::UInt16:
      return InRange<uint16_t>(number);
    case TypeKind::Int32:
      return InRange<int32_t>(number);
    case TypeKind::UInt32:
      return InRange<uint32_t>(number);
    case TypeKind::IntPtr:
      return InRange<intptr_t>(number);
    case TypeKind::UIntPtr:
      return static_cast<int64_t>(static_cast<uintptr_t>(number)) == number;
    default:
      return kind == TypeKind::Int64 || kind == TypeKind::UInt64;
  }
}

// Whether C# would convert a constant of that value by itself. The kind can hold the value.
bool IsConstantConversion(TypeKind kind, int64_t number) {
  if (kind == TypeKind::UInt64) return number >= 0;
  return kind == TypeKind::Int64 ||
         (kind >= TypeKind::SByte && kind <= TypeKind::UInt32 && InRange<int32_t>(number));
}

Level RankNumber(const LuaValue& value, const Type& target) {
  const bool is_integer = value.kind == LuaKind::kInteger;
  if (target.kind == TypeKind::Double) return Level::kImplicit;
  if (target.kind == TypeKind::Single) return is_integer ? Level::kImplicit : Level::kLessExact;
  if (target.kind == TypeKind::Decimal) return Level::kToDecimal;
  const TypeKind storage = target.record->storage();
  if (value.kind == LuaKind::kFloat || !CanHold(storage, value.number)) return Level::kNone;
  if (value.number < 0 && (storage == TypeKind::UInt64 || storage == TypeKind::UIntPtr)) {
    return Level::kLastResort;
  }
  if (!is_integer) return Level::kWholeFloat;
  return IsConstantConversion(target.kind, value.number) ? Level::kImplicit : Level::kNarrowing;
}

Type& OperandOf(const Member& conversion) { return *conversion.signature->parameters.front().type; }

// The operators of `target` or of `source` whose result C# converts to `target` by itself.
Conversions OperatorsTo(TypeSystem& types, Type& target, Type* source, std::string_view name) {
  Conversions conversions;
  for (Type* owner : {&Unlifted(target), source}) {
    if (owner == nullptr) continue;
    for (Member* method : ConversionsOf(types, *owner, name)) {
      if (HasStandardConversion(types, *types.SignatureOf(*method).result.type, target)) {
        conversions.push_back(method);
      }
    }
  }
  return conversions;
}

bool ConvertsImplicitly(TypeSystem& types, Type& from, Type& to) {
  if (HasStandardConversion(types, from, to)) return true;
  Type& source = to.kind == TypeKind::Nullable ? Unlifted(from) : from;
  const Conversions conversions = OperatorsTo(types, to, &source, "op_Implicit");
  return std::any_of(conversions.begin(), conversions.end(), [&](Member* conversion) {
    return HasStandardConversion(types, source, OperandOf(*conversion));
  });
}

// Negative if only the first is true, and positive if only the second is.
int Prefer(bool first, bool second) { return static_cast<int>(second) - static_cast<int>(first); }

}  // namespace

TypeKind KindOfLiteral(const LuaValue& value) {
  switch (value.kind) {
    case LuaKind::kBoolean:
      return TypeKind::Boolean;
    case LuaKind::kString:
      return TypeKind::String;
    case LuaKind::kInteger:
      return InRange<int32_t>(value.number) ? TypeKind::Int32 : TypeKind::Int64;
    case LuaKind::kWholeFloat:
    case LuaKind::kFloat:
      return TypeKind::Double;
    default:
      return TypeKind::Void;
  }
}

LuaKind KindHeldBy(std::string_view class_name) {
  if (class_name == "ZLua.LuaTable" || class_name == "XLua.LuaTable") return LuaKind::kTable;
  const bool holds_function = class_name == "ZLua.LuaFunction" || class_name == "XLua.LuaFunction";
  return holds_function ? LuaKind::kFunction : LuaKind::kOther;
}

LuaKind KindHeldBy(const Type& type) {
  if (type.kind != TypeKind::Class) return LuaKind::kOther;
  return xlua_rules::IsBridge(type) ? LuaKind::kTable : KindHeldBy(type.definition_name());
}

Type* FindHolder(TypeSystem& types, LuaKind kind, DialectName dialect) {
  Assembly* zlua = types.FindAssembly("ZLua");
  if (zlua == nullptr) return nullptr;
  const JoinedName name{dialect == DialectName::kXLua ? "XLua" : "ZLua",
                        kind == LuaKind::kTable ? ".LuaTable" : ".LuaFunction"};
  return types.FindType(*zlua, name.view());
}

Conversions ConversionsOf(TypeSystem& types, Type& owner, std::string_view name) {
  Conversions conversions;
  for (Member* method : FindMethods(types, owner, Scope::kStatic, name)) {
    if (!method->is_open() && method->record->parameter_count() == 1) conversions.push_back(method);
  }
  return conversions;
}

Conversions ConversionsTo(TypeSystem& types, Type& target, Type* source, bool from_float) {
  if (target.kind == TypeKind::Object || target.kind == TypeKind::Interface) return {};
  const bool is_explicit = from_float && Unlifted(target).kind == TypeKind::Decimal;
  return OperatorsTo(types, target, source, is_explicit ? "op_Explicit" : "op_Implicit");
}

Level Ranker::Rank(const LuaValue& value, const MarshalledType& target) {
  const Level level = RankBuiltIn(value, target);
  if (level != Level::kNone) return level;
  if (FindUserConversion(value, *target.type) != nullptr) return Level::kUserDefined;
  return RankSubstitute(value, Unlifted(*target.type));
}

Level Ranker::RankBuiltIn(const LuaValue& value, const MarshalledType& target) {
  Type& type = *target.type;
  const bool is_light = value.kind == LuaKind::kHandle || value.kind == LuaKind::kPointer;
  if (value.kind == LuaKind::kTable && target.rule.kind == MarshalKind::Table) {
    return Level::kImplicit;
  }
  if (type.kind == TypeKind::Nullable && value.kind != LuaKind::kNil && !is_light) {
    return RankBuiltIn(value, AsOneValue(type.element()));
  }
  switch (value.kind) {
    case LuaKind::kNil:
      return If(TakesNil(type),
                type.kind == TypeKind::Object ? Level::kToObject : Level::kImplicit);
    case LuaKind::kFunction:
    case LuaKind::kTable:
      if (KindHeldBy(type) == value.kind) return Level::kLessExact;
      if (type.kind == TypeKind::Object) {
        return If(!value.is_type_table && FindHolder(types_, value.kind, dialect_) != nullptr,
                  Level::kToObject);
      }
      return If(value.kind == LuaKind::kFunction
                    ? type.kind == TypeKind::Delegate
                    : type.kind == TypeKind::Vector &&
                          RankElements(value, type.element()) != Level::kNone,
                Level::kImplicit);
    case LuaKind::kObject:
      return RankObject(value, type);
    case LuaKind::kHandle: {
      const bool loses_type = type.kind == TypeKind::Object && value.type != &type;
      return If(HasStandardConversion(types_, *value.type, type),
                loses_type ? Level::kToObject : Level::kImplicit);
    }
    case LuaKind::kPointer:
      return If(IsPointer(type.kind), Level::kImplicit);
    case LuaKind::kCoroutine:
      return If(TakesCoroutine(type), Level::kImplicit);
    case LuaKind::kOther:
      return Level::kNone;
    default:
      return RankLiteral(value, target);
  }
}

Level Ranker::RankLiteral(const LuaValue& value, const MarshalledType& target) {
  Type& type = *target.type;
  const TypeKind kind = KindOfLiteral(value);
  if (type.kind == TypeKind::Object) return Level::kToObject;
  if (type.kind == TypeKind::Vector) {
    return If(kind == TypeKind::String && type.is_bytes(),
              target.rule.kind == MarshalKind::Bytes ? Level::kImplicit : Level::kNarrowing);
  }
  if (type.kind == TypeKind::String && target.rule.kind == MarshalKind::UserData) {
    return Level::kNone;
  }
  if (IsReference(type.kind)) {
    return If(IsSubtype(types_, types_.CoreType(kind), type), Level::kImplicit);
  }
  const bool is_number = kind != TypeKind::Boolean && kind != TypeKind::String;
  return is_number ? RankNumber(value, type) : If(kind == type.kind, Level::kImplicit);
}

Level Ranker::RankObject(const LuaValue& object, Type& target) {
  if (IsA(object, target)) {
    return target.kind == TypeKind::Object ? Level::kToObject : Level::kImplicit;
  }
  // A boxed number may still be taken out of its box.
  if (!IsPrimitive(target.kind) && target.kind != TypeKind::Enum) return Level::kNone;
  const TypeKind boxed = object.type->kind;
  if (Widens(boxed, target.kind)) return Level::kImplicit;
  const bool is_enum_to_integer = boxed == TypeKind::Enum && IsInteger(target.kind);
  return If(is_enum_to_integer || (IsInteger(boxed) && IsInteger(target.record->storage())),
            Level::kLastResort);
}

Level Ranker::RankElements(const LuaValue& table, Type& element) {
  struct {
    MarshalledType target;
    Level worst = Level::kImplicit;
  } ranking{AsOneValue(element)};
  const bool is_sequence = VisitElements(table, [this, &ranking](const LuaValue& value) {
    ranking.worst = std::max(ranking.worst, Rank(value, ranking.target));
    return ranking.worst != Level::kNone;
  });
  return If(is_sequence, ranking.worst);
}

Member* Ranker::FindUserConversion(const LuaValue& value, Type& target) {
  Type* source = value.kind == LuaKind::kObject ? value.type : nullptr;
  const bool from_float = KindOfLiteral(value) == TypeKind::Double;
  Member* best = nullptr;
  Level best_level = Level::kNone;
  for (Member* candidate : ConversionsTo(types_, target, source, from_float)) {
    const Level level = RankBuiltIn(value, candidate->signature->parameters.front());
    if (level >= Level::kLastResort || level > best_level) continue;
    if (level == best_level) {
      const int order = CompareTargets(value, OperandOf(*candidate), OperandOf(*best));
      // If neither operand is better, C# takes the operator whose result is nearest to the target.
      const bool is_nearer = HasStandardConversion(types_, *best->signature->result.type,
                                                   *candidate->signature->result.type);
      if (order > 0 || (order == 0 && !is_nearer)) continue;
    }
    best = candidate;
    best_level = level;
  }
  return best;
}

Level Ranker::RankSubstitute(const LuaValue& value, Type& target) {
  if (dialect_ != DialectName::kXLua) return Level::kNone;
  if (value.kind == LuaKind::kString) return If(target.kind == TypeKind::Enum, Level::kLastResort);
  if (value.kind == LuaKind::kPointer) return If(target.kind == TypeKind::IntPtr, Level::kImplicit);
  if (value.kind == LuaKind::kObject && target.is_bytes()) {
    Assembly* zlua = types_.FindAssembly("ZLua");
    Type* wrapper = zlua ? types_.FindType(*zlua, "XLua.RawObject") : nullptr;
    return If(wrapper != nullptr && IsA(value, *wrapper), Level::kUserDefined);
  }
  if (value.is_type_table) {
    return target.kind == TypeKind::Object ? Level::kToObject
                                           : If(xlua_rules::IsSystemType(target), Level::kImplicit);
  }
  if (value.kind == LuaKind::kTable && target.kind == TypeKind::Interface)
    return If(xlua_rules::FindBridge(types_, target) != nullptr, Level::kUserDefined);
  if (value.kind != LuaKind::kTable || target.kind == TypeKind::Object ||
      !xlua_rules::CanBeFilled(types_, target)) {
    return Level::kNone;
  }
  Type* list = xlua_rules::AsList(types_, target);
  if (list == nullptr) return Level::kUserDefined;
  return If(RankElements(value, list->element()) != Level::kNone, Level::kNarrowing);
}

int Ranker::CompareTargets(const LuaValue& value, Type& first, Type& second) {
  if (&first == &second) return 0;
  const auto are_both = [&](TypeKind kind) { return first.kind == kind && second.kind == kind; };
  if (value.kind == LuaKind::kTable && are_both(TypeKind::Vector)) {
    int order = static_cast<int>(RankElements(value, first.element())) -
                static_cast<int>(RankElements(value, second.element()));
    if (order != 0) return order;
    // The first element decides, or nil if there is none.
    bool is_empty = true;
    VisitElements(value, [&](const LuaValue& element) {
      order = CompareTargets(element, first.element(), second.element());
      return is_empty = false;
    });
    return is_empty ? CompareTargets({}, first.element(), second.element()) : order;
  }
  if (value.kind == LuaKind::kFunction && are_both(TypeKind::Delegate)) {
    const auto takes_as_many = [&](Type& delegate) {
      const Member* invoke = FindInvoke(types_, delegate);
      return invoke != nullptr && invoke->record->parameter_count() == value.number;
    };
    return Prefer(takes_as_many(first), takes_as_many(second));
  }
  const Type* exact = TypeOf(value);
  if (exact == &first || exact == &second) return exact == &first ? -1 : 1;
  // The narrower type is better, and after that a signed integer.
  const int order =
      Prefer(ConvertsImplicitly(types_, first, second), ConvertsImplicitly(types_, second, first));
  const TypeKind a = Unlifted(first).kind;
  const TypeKind b = Unlifted(second).kind;
  return order != 0 || !IsInteger(a) || !IsInteger(b) ? order : Prefer(IsSigned(a), IsSigned(b));
}

Type* Ranker::TypeOf(const LuaValue& value) {
  const TypeKind kind = KindOfLiteral(value);
  return kind == TypeKind::Void ? value.type : &types_.CoreType(kind);
}

bool Ranker::IsA(const LuaValue& object, Type& type) {
  return IsSubtype(types_, *object.type, type);
}

}  // namespace zmeta
