#include "builder/tools/check/flow/generics.h"

#include <string>

#include "schema/model/type_name.h"

namespace zmeta::check {
namespace {

std::string CountTypeArguments(size_t count) {
  return std::to_string(count) + (count == 1 ? " type argument" : " type arguments");
}

void UseWithArguments(Context& context, const Type& type) {
  if (IsGenericParameter(type.kind)) return;
  context.Use(type);
  for (const Type* argument : type.arguments) UseWithArguments(context, *argument);
}

}  // namespace

Type* ToType(Context& context, const Value& value) {
  if (value.is(ValueKind::kType)) return value.type;
  if (!value.is(ValueKind::kString)) return value.reflected;
  Type* type = context.index.Closed(
      tools::UnlessRefused([&] { return ParseTypeName(context.types, value.text); }));
  if (type != nullptr) UseWithArguments(context, *type);
  return type;
}

std::vector<Type*> ToTypes(Context& context, const Values& values, size_t first) {
  std::vector<Type*> types;
  for (size_t i = first; i < values.items.size(); ++i) {
    types.push_back(context.index.AsArgument(ToType(context, values[i])));
  }
  return types;
}

Type* CloseType(Context& context, Type& open, const Values& arguments, size_t first) {
  if (open.definition == nullptr) return nullptr;
  std::vector<Type*> types = ToTypes(context, arguments, first);
  types.resize(open.arguments.size(), context.index.AsArgument(nullptr));
  Type& closed = context.types.Close(*open.definition, types);
  context.Instantiate(NameOf(closed), closed.plan().generic_parameters(*closed.record), types);
  return &closed;
}

void CheckTypeArgumentCount(Context& context, Type& definition, size_t count) {
  if (IsArray(definition.kind) || definition.arguments.size() == count) return;
  context.Report(ShownNameOf(definition) + " takes " +
                 CountTypeArguments(definition.arguments.size()) + ", not " +
                 std::to_string(count));
}

Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first) {
  if (open.methods == nullptr) return {};
  if (arguments.is_open) {
    context.Keep(open.methods);
    return {};
  }
  const std::vector<Type*> types = ToTypes(context, arguments, first);
  std::vector<Member*> closed;
  for (Member* method : open.methods->methods) {
    if (!method->is_open() || method->record->generic_arity() != types.size()) continue;
    closed.push_back(&context.types.Close(*method, types));
    context.Instantiate(NameOf(*closed.back()), method->plan().generic_parameters(*method->record),
                        types);
  }
  if (closed.empty() && !open.is_xlua()) {
    context.Report(open.methods->name + " does not take " + CountTypeArguments(types.size()));
  }
  return Value::Methods(context.groups.OfMethods(open.methods->name, closed), open.dialect);
}

}  // namespace zmeta::check
