#include "builder/tools/check/conversions.h"

#include "builder/tools/conversions.h"

namespace zmeta::check {
namespace {

using fb::TypeKind;

const ScriptType* Unlifted(const ScriptType* type) {
  const bool is_nullable =
      type != nullptr && type->kind == TypeKind::Nullable && !type->arguments.empty();
  return is_nullable ? type->arguments.front() : type;
}

void KeepRuleMembers(Context& context, const Slot& slot, const ScriptType& type) {
  for (const uint32_t offset : slot.plan->list(slot.rule->members())) {
    const std::string_view name = slot.plan->string(offset);
    context.Keep(context.types.Find(type, Scope::kInstance, name.substr(0, name.find('?'))));
  }
}

void KeepDefaultConstructor(Context& context, const ScriptType& type) {
  if (const ScriptMember* constructor = context.types.DefaultConstructor(type)) {
    context.Keep(*constructor);
  }
}

void KeepFields(Context& context, const ScriptType& type) {
  type.plan().ForEachGroup(type.record(), Scope::kInstance, [&](const fb::Group& group) {
    if (group.kind() != fb::GroupKind::Field) return;
    context.Keep(context.types.Find(type, Scope::kInstance, type.plan().string(group.name())));
  });
}

void KeepImplicitOperators(Context& context, const ScriptType& owner, const ScriptType& target) {
  const MemberGroup* operators = context.types.Find(owner, Scope::kStatic, "op_Implicit");
  if (operators == nullptr || operators->kind != fb::GroupKind::Methods) return;
  for (const ScriptMember& conversion : operators->members) {
    if (context.types.Resolve(*conversion.owner, conversion.record->type()) == &target) {
      context.Keep(conversion);
    }
  }
}

}  // namespace

Slot Slot::Of(const ScriptType* type) {
  const ScriptType* inner = Unlifted(type);
  if (inner == nullptr || inner->record().marshal() == kAbsent) return {type};
  return {type, &inner->plan().marshal_rule(inner->record().marshal()), &inner->plan()};
}

Slot Slot::Of(Context& context, const ScriptMember& member, uint32_t type_ref, uint32_t marshal,
              const TypeList& method_arguments) {
  const ScriptType* type = context.types.Resolve(*member.owner, type_ref, method_arguments);
  if (marshal == 0) return Of(type);
  return {type, &member.plan().marshal_rule(marshal - 1), &member.plan()};
}

Value FromCSharp(Context& context, const Slot& slot, Dialect dialect) {
  const ScriptType* type = Unlifted(slot.type);
  if (type == nullptr || type->is(fb::TypeFlags::Hidden)) return {};
  if (slot.rule != nullptr && slot.rule->kind() != fb::MarshalKind::Default) {
    KeepRuleMembers(context, slot, *type);
    return {};
  }
  if (tools::HeldValueOf(type->name) != tools::HeldValue::kNone) return {};
  const bool is_xlua = dialect == Dialect::kXLua;
  const bool is_userdata = type->kind == TypeKind::Struct || type->kind == TypeKind::Decimal ||
                           type->kind == TypeKind::Class || type->kind == TypeKind::Interface ||
                           type->kind == TypeKind::Delegate ||
                           (type->kind == TypeKind::Object && !is_xlua) ||
                           (type->is_array() && !(is_xlua && type->name == "System.Byte[]"));
  if (!is_userdata) return {};
  Value value = Value::Typed(ValueKind::kObject, type, dialect);
  value.is_temporary = type->is_value_type();
  value.may_have_more = is_xlua && !type->is(fb::TypeFlags::Sealed);
  return value;
}

void ToCSharp(Context& context, const Slot& slot, Value& value, Dialect dialect) {
  const ScriptType* type = Unlifted(slot.type);
  if (type == nullptr || value.is(ValueKind::kNil)) return;
  if (value.is(ValueKind::kObject)) {
    if (value.type == type) return;
    KeepImplicitOperators(context, *value.type, *type);
  }
  KeepImplicitOperators(context, *type, *type);
  if (type->kind == TypeKind::Delegate) {
    context.Keep(context.types.Find(*type, Scope::kInstance, "Invoke"));
    if (value.is(ValueKind::kFunction)) value = Value::Typed(value.kind, type, dialect);
  } else if (slot.rule != nullptr) {
    KeepRuleMembers(context, slot, *type);
    KeepDefaultConstructor(context, *type);
  } else if (dialect == Dialect::kXLua && value.is(ValueKind::kTable)) {
    KeepFields(context, *type);
    KeepDefaultConstructor(context, *type);
  }
}

Fit FitOf(const Slot& slot, const Value& value, Dialect dialect) {
  if (slot.type == nullptr || slot.rule != nullptr) return Fit::kMaybe;
  const TypeKind kind = slot.type->kind;
  const bool is_integral = kind >= TypeKind::Char && kind <= TypeKind::UIntPtr;
  const bool is_scalar = kind >= TypeKind::Boolean && kind <= TypeKind::Double;
  const auto fit = [&](TypeKind exact, bool never) {
    return kind == exact ? Fit::kExactly : never ? Fit::kNever : Fit::kMaybe;
  };
  const bool refuses_numbers = kind == TypeKind::Boolean || kind == TypeKind::String ||
                               kind == TypeKind::Delegate || slot.type->is_array();
  switch (value.kind) {
    case ValueKind::kBoolean:
      return fit(TypeKind::Boolean, is_scalar || refuses_numbers);
    case ValueKind::kInteger:
      return fit(TypeKind::Int32, refuses_numbers);
    case ValueKind::kFloat:
      return fit(TypeKind::Double, refuses_numbers);
    case ValueKind::kFraction:
      return fit(TypeKind::Double, refuses_numbers || is_integral);
    case ValueKind::kString:
      return fit(TypeKind::String, is_scalar);
    case ValueKind::kFunction:
    case ValueKind::kTable:
      return is_scalar || kind == TypeKind::String ? Fit::kNever : Fit::kMaybe;
    case ValueKind::kObject:
      // Any other object is ranked by its run-time type, or may be nil.
      return value.type == slot.type && value.type->is_value_type() && value.dialect == dialect
                 ? Fit::kExactly
                 : Fit::kMaybe;
    default:
      return Fit::kMaybe;
  }
}

}  // namespace zmeta::check
