#include "runtime/lua/types/operators.h"

#include <cstring>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/object_converter.h"
#include "runtime/lua/vm/frames.h"
#include "schema/model/members.h"

namespace zmeta::lua {
namespace {

constexpr int kLeft = 1;
constexpr int kRight = 2;

struct BoundOperator {
  Operators& operators;
  Type& type;  // The one whose metatable this is in.
  Overloads& own;
  size_t which;
};

int Apply(lua_State* L, BoundOperator& bound) {
  const Arguments operands{0, kLeft, kOperators[bound.which].operand_count};
  SetCount(L, operands.count);
  const Instance* left = ToInstance(vm::Within(L, kLeft));
  const bool is_own = left != nullptr && &left->view->type == &bound.type;
  Method* method = is_own ? bound.own.Choose(L, operands) : nullptr;
  if (method == nullptr) method = bound.operators.Choose(L, bound.which);
  if (method == nullptr) bound.own.FailAsUnmatched(L, operands);
  return method->Call(L, operands);
}

bool AreSame(Environment& environment, Instance& left, Instance& right) {
  if (left.klass != right.klass) return false;
  Object* first = nullptr;
  Object* second = nullptr;
  if (left.view->type.kind == TypeKind::Enum) {  // Equals would need two boxes.
    const uint32_t size = Converter::Plain(environment, left.view->type).layout().size;
    return std::memcmp(left.PinValue(environment.host, &first),
                       right.PinValue(environment.host, &second), size) == 0;
  }
  environment.host.Pin(AsObject(left, &first), &first);
  environment.host.Pin(AsObject(right, &second), &second);
  if (first == second || !environment.host.IsValueType(left.klass)) return first == second;
  RequireAllowed(left, "Equals");
  return WithErrorPrefix(
      [&] { return NameOf(left.view->type) + ".Equals"; },
      [&] { return environment.Get<CoreCalls>().Test(CoreCall::kEquals, &first, &second); });
}

}  // namespace

const Operators::Set& Operators::NewSet(Type& type) {
  Arena& arena = environment_.arena;
  Set& set = arena.New<Set>();
  for (size_t i = 0; i < kOperators.size(); ++i) {
    const Candidates methods = FindOperator(environment_.binder, type, i);
    if (!methods.empty()) set[i] = &arena.New<Overloads>(environment_, methods);
  }
  return *sets_.Set(type, &set);
}

// The left operand's type is asked first.
Method* Operators::Choose(lua_State* L, size_t which) {
  const int count = kOperators[which].operand_count;
  for (int index = kLeft; index <= count; ++index) {
    const Instance* operand = ToInstance(L, index);
    Overloads* overloads = operand ? Of(operand->view->type, which) : nullptr;
    Method* method = overloads ? overloads->Choose(L, {0, kLeft, count}) : nullptr;
    if (method != nullptr) return method;
  }
  return nullptr;
}

void SetOperators(lua_State* L, TypeView& view) {
  if (OperatorsOf(view.type) == 0) return;
  auto& operators = view.environment.Get<Operators>();
  for (size_t i = kEqualityOperator + 1; i < kOperators.size(); ++i) {
    if (Overloads* own = operators.Of(view.type, i)) {
      PushClosure<Apply>(L,
                         view.environment.arena.New<BoundOperator>(operators, view.type, *own, i));
      vm::SetShortcut(L);
      lua_setfield(L, -2, kOperators[i].metamethod);
    }
  }
}

int AreEqual(lua_State* L, Operators& operators) {
  SetCount(L, kRight);
  if (Method* method = operators.Choose(L, kEqualityOperator))
    return method->Call(L, {0, kLeft, 2});
  Environment& environment = operators.environment();
  Instance* left = ToInstance(L, kLeft);
  Instance* right = ToInstance(L, kRight);
  lua_pushboolean(L, left != nullptr && right != nullptr && AreSame(environment, *left, *right));
  return 1;
}

int IsNull(lua_State* L, Environment& environment) {
  lua_settop(L, kLeft);
  lua_pushnil(L);
  const Instance* instance = ToInstance(L, kLeft);
  if (instance != nullptr && instance->form() == Form::kObject) {
    Overloads* equality = environment.Get<Operators>().Of(BestTypeOf(*instance), kEqualityOperator);
    if (Method* method = equality ? equality->Choose(L, {0, kLeft, 2}) : nullptr) {
      return method->Call(L, {0, kLeft, 2});
    }
  }
  lua_pushboolean(L, lua_isnil(L, kLeft));
  return 1;
}

}  // namespace zmeta::lua
