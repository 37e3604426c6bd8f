#include "runtime/lua/operators.h"

#include "runtime/binding/members.h"
#include "runtime/lua/overloads.h"

namespace zmeta::lua {
namespace {

constexpr int kLeft = 1;
constexpr int kRight = 2;

struct Operator {
  const char* metamethod;
  const char* method;
  int operand_count;
};

constexpr size_t kEquality = 0;
constexpr std::array<Operator, 15> kOperators = {{
    {nullptr, "op_Equality", 2},
    {"__add", "op_Addition", 2},
    {"__sub", "op_Subtraction", 2},
    {"__mul", "op_Multiply", 2},
    {"__div", "op_Division", 2},
    {"__mod", "op_Modulus", 2},
    {"__unm", "op_UnaryNegation", 1},
    {"__lt", "op_LessThan", 2},
    {"__le", "op_LessThanOrEqual", 2},
    {"__band", "op_BitwiseAnd", 2},
    {"__bor", "op_BitwiseOr", 2},
    {"__bxor", "op_ExclusiveOr", 2},
    {"__bnot", "op_OnesComplement", 1},
    {"__shl", "op_LeftShift", 2},
    {"__shr", "op_RightShift", 2},
}};

// In the order of kOperators; null for each that the type lacks.
std::span<Overloads*> OperatorsOf(Facade& facade) {
  if (!facade.operators.empty()) return facade.operators;
  Environment& environment = facade.environment;
  const auto operators = environment.arena.NewArray<Overloads*>(kOperators.size());
  for (size_t i = 0; i < kOperators.size(); ++i) {
    const auto methods =
        FindMethods(environment.binder, facade.type, Scope::kStatic, kOperators[i].method);
    if (methods.empty()) continue;
    operators[i] = &environment.arena.New<Overloads>(environment, environment.arena.Copy(methods));
  }
  return facade.operators = operators;
}

// The left operand's type is asked first.
Method* ChooseOperator(Environment& environment, lua_State* L, size_t which) {
  const int count = kOperators[which].operand_count;
  for (int index = kLeft; index <= count; ++index) {
    const Instance* operand = ToInstance(L, index, environment);
    Overloads* overloads = operand ? OperatorsOf(*operand->view)[which] : nullptr;
    if (Method* method = overloads ? overloads->Choose(L, {0, kLeft, count}) : nullptr)
      return method;
  }
  return nullptr;
}

struct BoundOperator {
  Facade& facade;
  size_t which;
};

int Apply(lua_State* L, BoundOperator& bound) {
  const Arguments operands{0, kLeft, kOperators[bound.which].operand_count};
  lua_settop(L, operands.count);
  Method* method = ChooseOperator(bound.facade.environment, L, bound.which);
  if (method == nullptr) bound.facade.operators[bound.which]->FailAsUnmatched(L, operands);
  return method->Call(L, operands);
}

bool AreSame(Environment& environment, Instance& left, Instance& right) {
  if (left.klass != right.klass) return false;
  Object* first = nullptr;
  Object* second = nullptr;
  environment.host.Pin(AsObject(left, &first), &first);
  environment.host.Pin(AsObject(right, &second), &second);
  if (first == second || !environment.host.IsValueType(left.klass)) return first == second;
  return About([&] { return NameOf(left.view->type) + ".Equals"; },
               [&] { return environment.core_calls.Test(CoreCall::kEquals, &first, &second); });
}

}  // namespace

void SetOperators(lua_State* L, Facade& facade) {
  const std::span<Overloads*> operators = OperatorsOf(facade);
  for (size_t i = kEquality + 1; i < operators.size(); ++i) {
    if (operators[i] == nullptr) continue;
    PushClosure<Apply>(L, facade.environment.arena.New<BoundOperator>(facade, i));
    lua_setfield(L, -2, kOperators[i].metamethod);
  }
}

int AreEqual(lua_State* L, Environment& environment) {
  lua_settop(L, kRight);
  if (Method* method = ChooseOperator(environment, L, kEquality))
    return method->Call(L, {0, kLeft, 2});
  Instance* left = ToInstance(L, kLeft, environment);
  Instance* right = ToInstance(L, kRight, environment);
  lua_pushboolean(L, left != nullptr && right != nullptr && AreSame(environment, *left, *right));
  return 1;
}

int IsNull(lua_State* L, Environment& environment) {
  lua_settop(L, kLeft);
  lua_pushnil(L);
  const Instance* instance = ToInstance(L, kLeft, environment);
  if (instance != nullptr && instance->form == Form::kObject) {
    Overloads* equality = OperatorsOf(Facade::Of(environment, BestTypeOf(*instance)))[kEquality];
    if (Method* method = equality ? equality->Choose(L, {0, kLeft, 2}) : nullptr) {
      return method->Call(L, {0, kLeft, 2});
    }
  }
  lua_pushboolean(L, lua_isnil(L, kLeft));
  return 1;
}

}  // namespace zmeta::lua
