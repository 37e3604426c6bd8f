#include "builder/tools/check/flow/operators.h"

#include <algorithm>
#include <vector>

#include "builder/tools/check/flow/overloads.h"
#include "schema/model/operators.h"

namespace zmeta::check {

Value Operate(Context& context, std::string_view symbol, Values operands) {
  const auto is_object = [](const Value& value) { return value.is(ValueKind::kObject); };
  const auto object = std::find_if(operands.items.begin(), operands.items.end(), is_object);
  if (object == operands.items.end()) return {};
  const DialectName dialect = object->dialect;
  // Lua evaluates `a > b` as `b < a`, and `a ~= b` as `not (a == b)`.
  if (symbol == ">" || symbol == ">=") {
    std::swap(operands.items.front(), operands.items.back());
    symbol = symbol == ">" ? "<" : "<=";
  } else if (symbol == "~=") {
    symbol = "==";
  }
  const auto* found =
      std::find_if(kOperators.begin(), kOperators.end(), [&](const Operator& known) {
        return known.symbol == symbol && known.operand_count == std::ssize(operands.items);
      });
  const auto is_nil = [](const Value& value) { return value.is(ValueKind::kNil); };
  if (found == kOperators.end() || is_nil(operands[0]) || is_nil(operands[1])) return {};

  std::vector<Member*> candidates;
  bool is_certain = true;
  for (const Value& operand : operands.items) {
    is_certain &= operand.is_number() || (is_object(operand) && !operand.may_have_more);
    if (!is_object(operand)) continue;
    for (Member* method :
         FindMethods(context.types, *operand.type, Scope::kStatic, found->method)) {
      if (std::count(candidates.begin(), candidates.end(), method) == 0)
        candidates.push_back(method);
    }
  }
  const Value result = Overloads(context, candidates, dialect).Call(operands.items, false)[0];
  // An unknown operand may bring an operator of its own. Even so, `v * x` has v's type in practice.
  return is_certain || (is_object(operands[0]) && result.type == operands[0].type) ? result
                                                                                   : Value{};
}

}  // namespace zmeta::check
