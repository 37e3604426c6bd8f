// A summary of a Lua value that is quick to take. Values of the same shape rank alike, so what
// ranking decides can be remembered by the shapes of the arguments.
#pragma once

#include <array>
#include <bit>
#include <functional>

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

struct Shape {
  // Each of these is the first of a range of kinds. An instance's kind is the address of its class,
  // and the kind of a sequence of instances is one more.
  enum : uint64_t {
    kUnknown,  // A handle, foreign userdata, or a table that is too varied to sum up.
    kOfLuaType,
    kInteger = 16,
    kWholeFloat = 32,
    kFloat = 48,
    kSequence = 64,  // By the kind of its first element, which lies below this.
    kFunction = 128,
    kMixedSequence = kFunction + 256,
    kTypeTable,
  };

  bool is_known() const { return kind != kUnknown; }
  bool operator==(const Shape&) const = default;

  uint64_t kind;
  // For instances their view, by which those of a private class are ranked. For a sequence of
  // literals, a bit for each kind among them. For a mixed one, the address of a list of shapes.
  uint64_t detail;
};

// Integers that the same C# types can hold get the same result, below 16.
inline uint64_t RangeOf(lua_Integer number) {
  // It is indexed by the count of significant bits. C#'s types hold 7, 8, 15, 16, 31 or 32.
  static constexpr auto kRanges = [] {
    std::array<uint8_t, 64> ranges{};
    for (size_t bits = 0; bits < ranges.size(); ++bits) {
      for (const size_t held : {7, 8, 15, 16, 31, 32}) ranges[bits] += bits > held ? 1 : 0;
    }
    return ranges;
  }();
  const auto magnitude = static_cast<uint64_t>(number < 0 ? ~number : number);
  return kRanges[64 - std::countl_zero(magnitude | 1)] + (number < 0 ? 8 : 0);
}

// It does not look into tables.
[[gnu::always_inline]] inline Shape ShallowShapeOf(vm::Slot value) {
  if (value.is_integer()) return {Shape::kInteger + RangeOf(value.integer()), 0};
  if (value.is_float()) {
    lua_Integer number = 0;
    return {value.ToInteger(number) ? Shape::kWholeFloat + RangeOf(number) : Shape::kFloat, 0};
  }
  if (const Instance* instance = ToInstance(value)) {
    return {reinterpret_cast<uintptr_t>(instance->klass),
            reinterpret_cast<uintptr_t>(instance->view)};
  }
  if (value.is_function()) return {Shape::kFunction + value.parameter_count(), 0};
  if (value.is_table() || value.is_userdata() || value.is_pointer()) return {};
  return {Shape::kOfLuaType + value.type(), 0};
}

Shape ShapeOfTable(Environment& environment, vm::Slot table);

[[gnu::always_inline]] inline Shape ShapeOf(Environment& environment, vm::Slot value) {
  const Shape shape = ShallowShapeOf(value);
  return !shape.is_known() && value.is_table() ? ShapeOfTable(environment, value) : shape;
}

// Remembers what was decided for arguments of each combination of shapes, in a tree that branches
// by the shape of each argument in turn.
template <typename Outcome>
class Decisions {
 public:
  // Null if nothing is remembered for these arguments.
  [[gnu::always_inline]] const Outcome* Find(Environment& environment, lua_State* L,
                                             Arguments arguments) const {
    const Node* node = &root_;
    for (int index = arguments.first; index < arguments.end(); ++index) {
      node = node->Child(ShapeOf(environment, vm::Within(L, index)));
      if (node == nullptr) return nullptr;
    }
    return node->is_decided ? &node->outcome : nullptr;
  }

  // Returns the outcome.
  Outcome Remember(Environment& environment, lua_State* L, Arguments arguments, Outcome outcome) {
    Node* node = &root_;
    for (int index = arguments.first; index < arguments.end(); ++index) {
      const Shape shape = ShapeOf(environment, vm::Within(L, index));
      Node* child = node->Child(shape);
      if (child == nullptr) {
        if (!shape.is_known() || node_count_ == kMaxNodes) return outcome;
        ++node_count_;
        child = node->first_child = &environment.arena.New<Node>(shape, node->first_child);
      }
      node = child;
    }
    node->is_decided = true;
    return node->outcome = outcome;
  }

 private:
  static constexpr int kMaxNodes = 1024;

  struct Node {
    Node* Child(const Shape& wanted) const {
      Node* child = first_child;
      while (child != nullptr && child->shape != wanted) child = child->next_sibling;
      return child;
    }

    Shape shape{};
    Node* next_sibling = nullptr;
    Node* first_child = nullptr;
    Outcome outcome{};  // For a call whose arguments end here.
    bool is_decided = false;
  };

  Node root_;
  int node_count_ = 0;
};

}  // namespace zmeta::lua

template <>
struct std::hash<zmeta::lua::Shape> {
  size_t operator()(const zmeta::lua::Shape& shape) const noexcept {
    return static_cast<size_t>(shape.kind);
  }
};
