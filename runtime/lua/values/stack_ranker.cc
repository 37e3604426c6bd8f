#include "runtime/lua/values/stack_ranker.h"

#include "runtime/binding/class_relations.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/values/shape.h"

namespace zmeta::lua {
namespace {

struct UserConversions {
  explicit UserConversions(Environment& environment) : by_target_and_shape(environment.arena) {}

  ArenaMap<std::pair<Type*, Shape>, Member*> by_target_and_shape;
};

}  // namespace

LuaValue StackRanker::ValueAt(int index) const {
  LuaValue value = ReadLiteral(vm::At(L_, index));
  if (const Instance* instance = ToInstance(L_, index)) {
    value = {.kind = LuaKind::kObject, .type = &BestTypeOf(*instance)};
  } else if (lua_isfunction(L_, index)) {
    value = {LuaKind::kFunction, vm::At(L_, index).parameter_count()};
  } else if (lua_istable(L_, index)) {
    value.kind = LuaKind::kTable;
    value.is_type_table = ToTypeView(environment_, L_, index) != nullptr;
  } else if (lua_isthread(L_, index)) {
    value.kind = LuaKind::kCoroutine;
  } else if (lua_islightuserdata(L_, index)) {
    const OpaqueValue* opaque = environment_.Get<OpaqueHandles>().Find(L_, index);
    value.kind = opaque ? LuaKind::kHandle : LuaKind::kPointer;
    value.type = opaque ? &opaque->converter->type() : nullptr;
  }
  value.index = index;
  return value;
}

Member* StackRanker::FindUserConversionAt(int index, Type& target) {
  const Shape shape = ShapeOf(environment_, vm::At(L_, index));
  auto& known = environment_.Get<UserConversions>().by_target_and_shape;
  if (Member* const* found = known.Find({&target, shape})) return *found;

  Member* conversion = Ranker::FindUserConversion(ValueAt(index), target);
  // Tables have too many shapes to remember.
  if (shape.is_known() && !lua_istable(L_, index)) known.Set({&target, shape}, conversion);
  return conversion;
}

bool StackRanker::VisitElements(const LuaValue& table, const ElementVisitor& visit) {
  ReserveStack(L_, 2);
  if (!IsSequence(environment_, L_, table.index)) return false;
  const auto length = static_cast<lua_Integer>(lua_rawlen(L_, table.index));
  bool goes_on = true;
  for (lua_Integer i = 1; i <= length && goes_on; ++i) {
    lua_rawgeti(L_, table.index, i);
    goes_on = visit(ValueAt(lua_gettop(L_)));
    lua_pop(L_, 1);
  }
  return true;
}

Level StackRanker::RankElements(const LuaValue& table, Type& element) {
  if (!std::exchange(is_inside_table_, true)) {
    const Level level = Ranker::RankElements(table, element);
    is_inside_table_ = false;
    return level;
  }
  // A table that holds itself is let through, for its conversion to name the place.
  const auto [known, is_new] =
      inner_levels_.try_emplace({vm::At(L_, table.index).identity(), &element}, Level::kImplicit);
  if (is_new) known->second = Ranker::RankElements(table, element);
  return known->second;
}

// An object's class may have no plan, and then only the host knows what it implements.
bool StackRanker::IsA(const LuaValue& object, Type& type) {
  const Instance* instance = ToInstance(L_, object.index);
  return environment_.Get<ClassRelations>().Fits(instance->klass, type);
}

}  // namespace zmeta::lua
