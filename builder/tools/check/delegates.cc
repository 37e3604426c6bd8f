#include "builder/tools/check/delegates.h"

#include "builder/tools/check/conversions.h"

namespace zmeta::check {

const MemberGroup* InvokeOf(Context& context, const ScriptType* type) {
  if (type == nullptr || type->kind != fb::TypeKind::Delegate) return nullptr;
  const MemberGroup* invoke = context.types.Find(*type, Scope::kInstance, "Invoke");
  return invoke != nullptr && invoke->kind == fb::GroupKind::Methods ? invoke : nullptr;
}

Values CallbackParameters(Context& context, const Value& function) {
  Values values;
  const MemberGroup* invoke = InvokeOf(context, function.type);
  if (invoke == nullptr) return values;
  const ScriptMember& member = invoke->members.front();
  for (const fb::Parameter& parameter : member.parameters()) {
    const Slot slot = Slot::Of(context, member, parameter.type(), parameter.marshal());
    const Value value = FromCSharp(context, slot, function.dialect);
    if (slot.is_unpacked() || Has(parameter, fb::ParameterFlags::ByRef)) break;
    values.items.push_back(value);
  }
  return values;
}

}  // namespace zmeta::check
