#include "builder/tools/check/generics.h"

namespace zmeta::check {
namespace {

// Of ECMA-335's GenericParamAttributes.
constexpr uint32_t kNeedsDefaultConstructor = 0x10;

// A linker sees no call of the constructor that `where T : new()` asks for.
void UseNeededConstructors(Context& context, std::span<const fb::GenericParameter> parameters,
                           const TypeList& arguments) {
  for (size_t i = 0; i < parameters.size() && i < arguments.size(); ++i) {
    if ((parameters[i].attributes() & kNeedsDefaultConstructor) != 0 && arguments[i] != nullptr) {
      if (const ScriptMember* constructor = context.types.DefaultConstructor(*arguments[i]))
        context.Use(*constructor);
    }
  }
}

std::string CountTypeArguments(size_t count) {
  return std::to_string(count) + (count == 1 ? " type argument" : " type arguments");
}

}  // namespace

const ScriptType* ToType(Context& context, const Value& value) {
  if (value.is(ValueKind::kType)) return value.type;
  if (!value.is(ValueKind::kString)) return value.reflected;
  const ScriptType* type = context.types.Named(value.text.substr(0, value.text.find(',')));
  if (type != nullptr) context.Use(*type);
  return type;
}

TypeList ToTypes(Context& context, const Values& values, size_t first) {
  TypeList types;
  for (size_t i = first; i < values.items.size(); ++i) types.push_back(ToType(context, values[i]));
  return types;
}

const ScriptType* CloseType(Context& context, const ScriptType& definition, const Values& arguments,
                            size_t first) {
  if (definition.is_array()) return nullptr;
  const ScriptType* closed =
      context.types.Of(definition.definition, ToTypes(context, arguments, first));
  if (closed == nullptr) return nullptr;
  context.Instantiate(closed->name, closed->arguments);
  UseNeededConstructors(context, closed->plan().generic_parameters(closed->record()),
                        closed->arguments);
  return closed;
}

void CheckTypeArgumentCount(Context& context, const ScriptType& definition, size_t count) {
  if (definition.is_array() || definition.arguments.size() == count) return;
  context.Report(definition.name + " takes " + CountTypeArguments(definition.arguments.size()) +
                 ", not " + std::to_string(count));
}

Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first) {
  if (open.methods == nullptr) return {};
  if (arguments.is_open) {
    context.Keep(open.methods);
    return {};
  }
  const TypeList types = ToTypes(context, arguments, first);
  const MemberGroup* closed = context.types.Close(*open.methods, types);
  if (closed == nullptr) {
    if (!open.is_xlua())
      context.Report(open.methods->name + " does not take " + CountTypeArguments(types.size()));
    return {};
  }
  context.Instantiate(closed->name + SpellArguments(types), types);
  for (const ScriptMember& method : closed->members) {
    UseNeededConstructors(context, method.plan().generic_parameters(*method.record), types);
  }
  return Value::Methods(closed, open.dialect);
}

}  // namespace zmeta::check
