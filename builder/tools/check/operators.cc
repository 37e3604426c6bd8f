#include "builder/tools/check/operators.h"

#include <algorithm>

#include "builder/tools/check/overloads.h"
#include "builder/tools/operators.h"

namespace zmeta::check {

using tools::kOperators;
using tools::Operator;

Value Operate(Context& context, std::string_view symbol, Values operands) {
  const auto is_object = [](const Value& value) { return value.is(ValueKind::kObject); };
  const auto object = std::find_if(operands.items.begin(), operands.items.end(), is_object);
  if (object == operands.items.end()) return {};
  const Dialect dialect = object->dialect;
  const auto* found =
      std::find_if(kOperators.begin(), kOperators.end(), [&](const Operator& known) {
        return known.symbol == symbol && known.operand_count == operands.items.size();
      });
  const auto is_nil = [](const Value& value) { return value.is(ValueKind::kNil); };
  if (found == kOperators.end() || is_nil(operands[0]) || is_nil(operands[1])) return {};
  if (found->swaps) std::swap(operands.items.front(), operands.items.back());

  MemberGroup candidates{{}, fb::GroupKind::Methods, {}, {}};
  bool is_certain = true;
  for (const Value& operand : operands.items) {
    is_certain &= operand.is_number() || (is_object(operand) && !operand.may_have_more);
    if (!is_object(operand) ||
        (&operand != &operands.items.front() && operand.type == operands[0].type)) {
      continue;
    }
    const MemberGroup* group = context.types.Find(*operand.type, Scope::kStatic, found->method);
    if (group == nullptr || group->kind != fb::GroupKind::Methods) continue;
    candidates.members.insert(candidates.members.end(), group->members.begin(),
                              group->members.end());
  }
  const Value result = Overloads(context, candidates, dialect).Call(operands.items, false)[0];
  // An unknown operand may bring an operator of its own. `v * x` still is of v's type in practice.
  return is_certain || (is_object(operands[0]) && result.type == operands[0].type) ? result
                                                                                   : Value{};
}

}  // namespace zmeta::check
