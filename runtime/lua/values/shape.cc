#include "runtime/lua/values/shape.h"

namespace zmeta::lua {
namespace {

// The distinct shapes among a sequence's elements, in the order in which they first occur. Equal
// lists are one object, so its address stands for the list.
struct ShapeList {
  bool Contains(const Shape& wanted) const {
    const ShapeList* list = this;
    while (list != nullptr && list->last != wanted) list = list->shorter;
    return list != nullptr;
  }

  Shape last{};
  const ShapeList* shorter = nullptr;
};

class ShapeLists {
 public:
  explicit ShapeLists(Environment& environment) : lists_(environment.arena) {}

  // The empty list is null. So is the result once there are too many lists.
  const ShapeList* Append(const ShapeList* list, const Shape& shape) {
    if (const ShapeList* known = lists_.Find({list, shape})) return known;
    if (count_ == kMaxCount) return nullptr;
    ++count_;
    return &lists_.Set({list, shape}, {shape, list});
  }

 private:
  static constexpr int kMaxCount = 1024;

  ArenaMap<std::pair<const ShapeList*, Shape>, ShapeList> lists_;
  int count_ = 0;
};

// Ranking asks only whether a table is a type table or a sequence, how its first element ranks, and
// how its worst one does.
class TableShaper {
 public:
  explicit TableShaper(Environment& environment) : environment_(environment) {}

  [[gnu::always_inline]] Shape Of(vm::Slot table, int depth) {
    const std::optional<size_t> length = SequenceLength(environment_, table);
    if (!length) {
      const bool is_type_table = environment_.Get<TypeViews>().FindByTable(table) != nullptr;
      return {is_type_table ? Shape::kTypeTable : Shape::kOfLuaType + LUA_TTABLE, 0};
    }
    if (depth > 0 && (depth > kMaxDepth || (nested_count_ += *length) > kMaxNestedCount)) return {};

    const vm::RawTable elements(table);
    const Shape first = ShallowShapeOf(elements[1]);
    const bool has_instances = first.kind > Shape::kTypeTable;
    uint64_t kinds = 0;
    for (size_t i = 1; i <= *length; ++i) {
      const Shape shape = ShallowShapeOf(elements[static_cast<lua_Integer>(i)]);
      if (has_instances ? shape != first : !shape.is_known() || shape.kind >= Shape::kSequence) {
        return OfMixed(elements, *length, depth);
      }
      if (!has_instances) kinds |= uint64_t{1} << shape.kind;
    }
    return has_instances ? Shape{first.kind + 1, first.detail}
                         : Shape{Shape::kSequence + first.kind, kinds};
  }

 private:
  // A table may contain itself, or be far larger than what ranking would look at.
  static constexpr int kMaxDepth = 4;
  static constexpr size_t kMaxNestedCount = 256;

  [[gnu::noinline]] Shape OfMixed(vm::RawTable elements, size_t length, int depth) {
    const ShapeList* list = nullptr;
    for (size_t i = 1; i <= length; ++i) {
      const vm::Slot element = elements[static_cast<lua_Integer>(i)];
      const Shape shape = element.is_table() ? Of(element, depth + 1) : ShallowShapeOf(element);
      if (!shape.is_known()) return {};
      if (list != nullptr && list->Contains(shape)) continue;
      list = environment_.Get<ShapeLists>().Append(list, shape);
      if (list == nullptr) return {};
    }
    return {Shape::kMixedSequence, reinterpret_cast<uintptr_t>(list)};
  }

  Environment& environment_;
  size_t nested_count_ = 0;  // Of the elements of all inner sequences so far.
};

}  // namespace

Shape ShapeOfTable(Environment& environment, vm::Slot table) {
  return TableShaper(environment).Of(table, 0);
}

}  // namespace zmeta::lua
