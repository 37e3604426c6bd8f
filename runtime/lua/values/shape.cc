#include "runtime/lua/values/shape.h"

namespace zmeta::lua {

// Ranking asks only whether a table is a type table or a sequence, how its first element ranks, and
// how its worst one does.
Shape ShapeOfTable(Environment& environment, vm::Slot table) {
  const vm::RawTable elements(table);
  const std::optional<size_t> length = SequenceLength(environment, table);
  if (!length) {
    const bool is_type_table = environment.Get<TypeViews>().FindByTable(table) != nullptr;
    return {is_type_table ? Shape::kTypeTable : Shape::kOfLuaType + LUA_TTABLE, 0};
  }

  const Shape first = ShallowShapeOf(elements[1]);
  const bool has_instances = first.kind > Shape::kTypeTable;
  uint64_t kinds = 0;
  for (size_t i = 1; i <= *length; ++i) {
    const Shape shape = ShallowShapeOf(elements[static_cast<lua_Integer>(i)]);
    if (has_instances ? shape != first : !shape.is_known() || shape.kind >= Shape::kSequence) {
      return {};
    }
    if (!has_instances) kinds |= uint64_t{1} << shape.kind;
  }
  return has_instances ? Shape{first.kind + 1, first.detail}
                       : Shape{Shape::kSequence + first.kind, kinds};
}

}  // namespace zmeta::lua
