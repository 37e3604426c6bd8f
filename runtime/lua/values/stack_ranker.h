// Applies the ranking rules of schema/model to the values on a Lua stack. Nothing here raises a Lua
// error or runs a script.
#pragma once

#include <map>
#include <utility>

#include "runtime/lua/state/dialect.h"
#include "schema/model/ranking.h"

namespace zmeta::lua {

// For nil, a boolean, a number or a string. Any other value is kOther.
inline LuaValue ReadLiteral(vm::Slot value) {
  switch (value.type()) {
    case LUA_TNIL:
      return {LuaKind::kNil};
    case LUA_TBOOLEAN:
      return {LuaKind::kBoolean};
    case LUA_TSTRING:
      return {LuaKind::kString};
    case LUA_TNUMBER: {
      lua_Integer number = 0;
      if (!value.ToInteger(number)) return {LuaKind::kFloat};
      return {value.is_integer() ? LuaKind::kInteger : LuaKind::kWholeFloat, number};
    }
    default:
      return {LuaKind::kOther};
  }
}

// Stack indices must be absolute.
class StackRanker : public Ranker {
 public:
  StackRanker(Environment& environment, lua_State* L)
      : Ranker(environment.binder, environment.dialect->name()), environment_(environment), L_(L) {}

  LuaValue ValueAt(int index) const;

  // The answer is remembered for all values of the same Shape.
  Member* FindUserConversionAt(int index, Type& target);

  Member* FindUserConversion(const LuaValue& value, Type& target) override {
    return FindUserConversionAt(value.index, target);
  }
  bool VisitElements(const LuaValue& table, const ElementVisitor& visit) override;

 protected:
  Environment& environment_;
  lua_State* L_;

 private:
  bool IsA(const LuaValue& object, Type& type) override;
  Level RankElements(const LuaValue& table, Type& element) override;

  // A table may hold itself, or one inner table many times over.
  std::map<std::pair<const void*, Type*>, Level> inner_levels_;
  bool is_inside_table_ = false;
};

}  // namespace zmeta::lua
