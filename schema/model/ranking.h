// How well Lua values fit C# types. docs/lua.md has the rules, under "Overloads".
#pragma once

#include <functional>
#include <string_view>

#include "schema/model/type_system.h"
#include "schema/model/wording.h"

namespace zmeta {

enum class LuaKind : uint8_t {
  kNil,
  kBoolean,
  kInteger,
  kWholeFloat,
  kFloat,  // One that no integer equals.
  kString,
  kFunction,
  kTable,
  kObject,   // The userdata of a C# object or struct.
  kHandle,   // An opaque handle.
  kPointer,  // Any other light userdata.
  kCoroutine,
  kOther,
};

// All of a Lua value that can matter to a conversion.
struct LuaValue {
  LuaKind kind = LuaKind::kNil;
  int64_t number = 0;    // A whole number's value, or how many parameters a function names.
  Type* type = nullptr;  // Of an object or a handle.
  bool is_type_table = false;
  int index = 0;  // Where the Ranker's subclass keeps the value.
};

// What C# would take a boolean, a number or a string for. Void for any other value.
TypeKind KindOfLiteral(const LuaValue& value);

// kTable or kFunction for the classes in which C# holds such a value, such as ZLua.LuaTable.
// kOther for any other class.
LuaKind KindHeldBy(std::string_view class_name);
// This one also knows that a bridge holds a table.
LuaKind KindHeldBy(const Type& type);

// The dialect's class in which such a value is passed for an `object`. Null if ZLua.dll has no
// plan.
Type* FindHolder(TypeSystem& types, LuaKind kind, DialectName dialect);

inline bool TakesNil(const Type& type) {
  return type.kind == TypeKind::Nullable || IsReference(type.kind);
}

using Conversions = ShortList<Member*, 24>;

// The conversion operators of that name that a type declares or inherits.
Conversions ConversionsOf(TypeSystem& types, Type& owner, std::string_view name = "op_Implicit");

// The operators among which Ranker::FindUserConversion chooses. `source` is the type of an object,
// and null for any other value. A float reaches a decimal through decimal's own `op_Explicit`.
Conversions ConversionsTo(TypeSystem& types, Type& target, Type* source, bool from_float);

// The lower the better.
enum class Level : uint8_t {
  kImplicit = 1,
  kLessExact,  // A float to `float`, a table to a LuaTable, or a function to a LuaFunction.
  kNarrowing,
  kWholeFloat,
  kUserDefined,
  kToDecimal,
  kToObject,
  kLastResort,  // What C# never does by itself, such as passing a negative integer for a ulong.
  kNone,
};

// The plans alone decide, so a stripped Player ranks as the Editor does. The runtime overrides the
// virtual functions to look at live values.
class Ranker {
 public:
  Ranker(TypeSystem& types, DialectName dialect) : types_(types), dialect_(dialect) {}
  virtual ~Ranker() = default;

  TypeSystem& types() const { return types_; }
  DialectName dialect() const { return dialect_; }

  // Tries a built-in conversion, then a user-defined one, and then the dialect's substitutes.
  Level Rank(const LuaValue& value, const MarshalledType& target);
  Level RankBuiltIn(const LuaValue& value, const MarshalledType& target);
  // The operator that takes the value to `target`, with only built-in conversions on either side of
  // it. Null if there is none.
  virtual Member* FindUserConversion(const LuaValue& value, Type& target);
  // What only xLua takes, such as a constant's name for an enum, or a table for a struct.
  Level RankSubstitute(const LuaValue& value, Type& target);

  // C#'s "better conversion": negative if `first` is better, and positive if `second` is.
  int CompareTargets(const LuaValue& value, Type& first, Type& second);

  // The type that C# would give the value, or null.
  Type* TypeOf(const LuaValue& value);

  // Asked only in the default dialect, and only where the overloads that fit take the argument as
  // one of `enums` or as something else.
  virtual Wording WordingOf(const LuaValue& /*argument*/, TypeList /*enums*/) {
    return {Wording::Kind::kNumber};
  }

  // Visits a table's elements in order until `visit` returns false. Returns whether the table is a
  // sequence; if it is not, nothing is visited. By default every table counts as empty.
  using ElementVisitor = std::function<bool(const LuaValue&)>;
  virtual bool VisitElements(const LuaValue& /*table*/, const ElementVisitor& /*visit*/) {
    return true;
  }

 protected:
  // Whether an object is of the type as it stands.
  virtual bool IsA(const LuaValue& object, Type& type);
  // The worst level among a table's elements. kNone unless it is a sequence.
  virtual Level RankElements(const LuaValue& table, Type& element);

 private:
  Level RankLiteral(const LuaValue& value, const MarshalledType& target);
  Level RankObject(const LuaValue& object, Type& target);

  TypeSystem& types_;
  DialectName dialect_;
};

}  // namespace zmeta
