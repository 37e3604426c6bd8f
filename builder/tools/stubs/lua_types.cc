#include "builder/tools/stubs/lua_types.h"

#include <algorithm>
#include <utility>

#include "builder/tools/declaration.h"
#include "builder/tools/stubs/lua_text.h"

namespace zmeta::tools::stubs {
namespace {

using fb::MarshalKind;
using fb::ParameterFlags;
using fb::TypeKind;

constexpr int kMaxDepth = 10;

bool IsBytes(TypeUse type) {
  return type.kind() == TypeKind::Vector && type.element().kind() == TypeKind::Byte;
}

bool TakesNil(TypeKind kind) { return kind >= TypeKind::Nullable && kind <= TypeKind::Pointer; }

const Spellings& Bound(TypeUse parameter, const Bindings& bindings) {
  const auto& known =
      parameter.kind() == TypeKind::TypeParameter ? bindings.of_type : bindings.of_method;
  if (parameter.ref().index() >= known.size()) {
    parameter.plan->file().FailAsInvalid("a generic parameter is unknown");
  }
  return known[parameter.ref().index()];
}

std::string Union(const std::vector<std::string>& types) {
  std::vector<std::string> distinct;
  for (const std::string& type : types) {
    if (type == "any") return type;
    if (!type.empty() && std::find(distinct.begin(), distinct.end(), type) == distinct.end()) {
      distinct.push_back(type);
    }
  }
  return Join(distinct, "|");
}

std::string ArrayOf(const std::string& element) {
  return (element.find('|') == std::string::npos ? element : "(" + element + ")") + "[]";
}

std::string TableOf(const Marshalling& rule) {
  std::vector<std::string> fields;
  for (std::string_view name : rule.members) {
    const bool optional = name.ends_with('?');
    if (optional) name.remove_suffix(1);
    if (!IsIdentifier(name)) return "table";
    fields.push_back(std::string(name) + (optional ? "?: any" : ": any"));
  }
  return "{ " + Join(fields) + " }";
}

// Nowhere in a parameter's type does the server substitute a class's own parameters, and to it a
// bare `T` has no members.
Bindings InsideParameter(Bindings bindings) {
  for (std::vector<Spellings>* list : {&bindings.of_type, &bindings.of_method}) {
    for (Spellings& spellings : *list) {
      if (spellings.taken == ClassParameter(spellings.given).taken)
        spellings.given = spellings.taken;
    }
  }
  return bindings;
}

LuaValue Named(const FlatMember& method, uint32_t position) {
  const std::string_view name = method.parameter_name(position);
  return {ToIdentifier(name), "", false, name};
}

void AddUnique(std::vector<LuaValue>& values, LuaValue value) {
  const auto has_name = [&](const LuaValue& other) { return other.name == value.name; };
  while (std::any_of(values.begin(), values.end(), has_name)) value.name += '_';
  values.push_back(std::move(value));
}

}  // namespace

std::string LuaSignature::AsType() const {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  for (const LuaValue& value : parameters) {
    inputs.push_back(value.name + (value.optional ? "?: " : ": ") + value.type);
  }
  for (const LuaValue& value : results) outputs.push_back(value.type);
  return "fun(" + Join(inputs) + ")" + (outputs.empty() ? "" : ": " + Join(outputs));
}

// The server substitutes a class's parameters in results, but compares arguments with `T` itself.
Spellings ClassParameter(std::string_view name) {
  const std::string identifier = ToIdentifier(name);
  return {identifier, identifier + "|any"};
}

LuaTypes::LuaTypes(PlanFolder& folder, Dialect dialect)
    : folder_(folder),
      conversions_(folder),
      is_xlua_(dialect == Dialect::kXLua),
      library_(LibraryName(dialect)) {}

std::string LuaTypes::Given(TypeUse type, const Bindings& bindings, uint32_t marshal) const {
  return Spell(type, bindings, marshal, Direction::kToLua);
}

std::string LuaTypes::Taken(TypeUse type, const Bindings& bindings, uint32_t marshal) const {
  return Spell(type, bindings, marshal, Direction::kToCSharp);
}

// It is widened only where a read loses next to nothing by that.
std::string LuaTypes::Stored(TypeUse type, const Bindings& bindings, uint32_t marshal) const {
  constexpr std::string_view kOrNil = "|nil";
  std::string text = Given(type, bindings, marshal);
  if (type.kind() == TypeKind::Object && text != "any") return text + "|any";
  if (type.kind() != TypeKind::Delegate) return text;
  // A caller may pass nil, yet a function that is assigned should not have to test for it.
  for (size_t at = text.find("|(fun("); (at = text.find(kOrNil, at)) != std::string::npos;) {
    text.replace(at, kOrNil.size(), "|any");
  }
  return text;
}

std::string LuaTypes::Spell(TypeUse type, const Bindings& bindings, uint32_t marshal,
                            Direction direction) const {
  if (depth_ >= kMaxDepth) return "any";
  const Marshalling rule = conversions_.MarshallingOf(type, marshal);
  const bool taken = direction == Direction::kToCSharp;
  const char* nil = taken && TakesNil(type.kind()) ? "nil" : "";
  if (rule.kind == MarshalKind::OpaqueValue && !taken) return library_ + ".Handle";
  if (rule.kind == MarshalKind::Bytes && !taken) return "string";
  if (rule.kind == MarshalKind::UnpackedValues) return "any";
  if (rule.kind == MarshalKind::Table) return Union({TableOf(rule), nil});

  ++depth_;
  std::vector<std::string> types;
  if (rule.kind == MarshalKind::UserData && type.kind() == TypeKind::String) {
    types = {Class(type, bindings), taken ? "string" : ""};
  } else if (taken) {
    types = Accepted(type, bindings);
    for (const TypeUse source : conversions_.ImplicitSources(type)) {
      types.push_back(Plain(source, {}));
    }
  } else {
    types = {Plain(type, bindings)};
    // The server cannot call a constructed class, so the function is spelled out.
    if (type.kind() == TypeKind::Delegate && depth_ == 1) {
      types.push_back(FunctionOf(type, bindings, direction));
    }
  }
  types.emplace_back(nil);
  --depth_;
  return Union(types);
}

std::string LuaTypes::Plain(TypeUse type, const Bindings& bindings) const {
  switch (type.kind()) {
    case TypeKind::Void:
      return "nil";
    case TypeKind::Boolean:
      return "boolean";
    case TypeKind::IntPtr:
      return is_xlua_ ? "lightuserdata" : "integer";
    case TypeKind::Single:
    case TypeKind::Double:
      return "number";
    case TypeKind::String:
      return "string";
    case TypeKind::Object:
      return is_xlua_ ? "any" : Class(type, bindings);
    case TypeKind::Nullable:
      if (type.arguments().empty()) return "any";
      return Union({Given(type.argument(0), bindings), "nil"});
    case TypeKind::Vector:
    case TypeKind::Array:
      if (is_xlua_ && IsBytes(type)) return "string";
      return library_ + ".Array<" + Given(type.element(), bindings) + ">";
    case TypeKind::Pointer:
    case TypeKind::FunctionPointer:
      return "lightuserdata";
    case TypeKind::TypeParameter:
    case TypeKind::MethodParameter:
      return Bound(type, bindings).given;
    default:
      if (type.kind() < TypeKind::Single) return "integer";
      if (HeldValueOf(type.name()) == HeldValue::kTable) return "table";
      if (HeldValueOf(type.name()) == HeldValue::kFunction) return "function";
      return Class(type, bindings);
  }
}

std::vector<std::string> LuaTypes::Accepted(TypeUse type, const Bindings& bindings) const {
  std::string plain = Plain(type, bindings);
  switch (type.kind()) {
    case TypeKind::Object:
      return {"any"};
    case TypeKind::Decimal:
      return {plain, "number"};
    case TypeKind::Enum:
      return {plain, is_xlua_ ? "integer|string" : ""};
    case TypeKind::Struct:
    case TypeKind::Class:
      if (type.name() == "System.ValueType" || type.name() == "System.Enum") return {"any"};
      return {plain, is_xlua_ ? "table" : ""};
    case TypeKind::Interface: {
      // Strings, numbers and booleans have interfaces too.
      const bool is_core = type.name().starts_with("System.I") && type.name().rfind('.') == 6 &&
                           type.name() != "System.IDisposable";
      const bool is_sequence = type.name() == "System.Collections.IEnumerable";
      return {plain, is_core ? "string|number|boolean" : "", is_sequence ? "string" : ""};
    }
    case TypeKind::Nullable:
      return {type.arguments().empty() ? plain : Taken(type.argument(0), bindings)};
    case TypeKind::Delegate:
      return {FunctionOf(type, bindings, Direction::kToCSharp), plain};
    case TypeKind::Vector:
      return {plain, ArrayOf(Taken(type.element(), bindings)), IsBytes(type) ? "string" : ""};
    case TypeKind::TypeParameter:
    case TypeKind::MethodParameter:
      return {Bound(type, bindings).taken};
    default:
      return {plain};
  }
}

std::string LuaTypes::Class(TypeUse type, const Bindings& bindings) const {
  std::vector<std::string> arguments;
  ++depth_;
  for (const uint32_t argument : type.arguments()) {
    arguments.push_back(Given({type.plan, argument}, bindings));
  }
  --depth_;
  return ClassName(type.name()) + (arguments.empty() ? "" : "<" + Join(arguments) + ">");
}

Bindings LuaTypes::Within(TypeUse type, const Bindings& bindings) const {
  Bindings inner;
  for (const uint32_t argument : type.arguments()) {
    const TypeUse use{type.plan, argument};
    inner.of_type.push_back({Given(use, bindings), Taken(use, bindings)});
  }
  return inner;
}

std::string LuaTypes::FunctionOf(TypeUse delegate, const Bindings& bindings,
                                 Direction direction) const {
  if (in_function_) return "function";
  const Definition definition = folder_.Resolve(*delegate.plan, delegate.index);
  const Plan& plan = *definition.plan;
  for (uint32_t position = 0; position < definition.type->members().count(); ++position) {
    const uint32_t index = plan.member_index(*definition.type, position);
    const FlatMember invoke{definition, "", false, index, &plan.member(index), {}};
    if (invoke.name() != "Invoke") continue;
    in_function_ = true;
    const LuaSignature signature =
        direction == Direction::kToLua
            ? Call(invoke, Within(delegate, bindings))
            : Callback(invoke, Within(delegate, InsideParameter(bindings)));
    in_function_ = false;
    return "(" + signature.AsType() + ")";
  }
  return "function";
}

void LuaTypes::Append(std::vector<LuaValue>& values, LuaValue value, TypeUse type,
                      const Bindings& bindings, uint32_t marshal, Direction direction) const {
  if (type.kind() == TypeKind::Void) return;
  const Marshalling rule = conversions_.MarshallingOf(type, marshal);
  value.type = Spell(type, bindings, marshal, direction);
  if (rule.kind != MarshalKind::UnpackedValues) {
    AddUnique(values, std::move(value));
    return;
  }
  const std::string prefix = value.name.empty() ? "" : value.name + "_";
  for (const std::string_view member : rule.members) {
    value.name = ToIdentifier(prefix + std::string(member));
    AddUnique(values, value);
  }
}

LuaSignature LuaTypes::Call(const FlatMember& method, const Bindings& bindings,
                            uint32_t skipped) const {
  LuaSignature signature;
  Append(signature.results, {}, {&method.plan(), method.record->type()}, bindings,
         method.record->marshal(), Direction::kToLua);
  for (uint32_t position = skipped; position < method.parameters().size(); ++position) {
    const fb::Parameter& parameter = method.parameters()[position];
    const TypeUse type{&method.plan(), parameter.type()};
    const std::string_view modifier = ParameterModifier(method, position);
    LuaValue value = Named(method, position);
    if (modifier == "ref" || modifier == "out") {
      Append(signature.results, value, type, bindings, parameter.marshal(), Direction::kToLua);
    }
    if (modifier == "params" && type.kind() == TypeKind::Vector) {
      value.name = "...";
      value.type = Union({Taken(type.element(), bindings), Taken(type, bindings)});
      signature.parameters.push_back(value);
    } else if (modifier != "out" || !is_xlua_) {
      value.optional = modifier == "out" || parameter.default_value() != kAbsent;
      Append(signature.parameters, value, type, bindings, parameter.marshal(),
             Direction::kToCSharp);
    }
  }
  return signature;
}

LuaSignature LuaTypes::Callback(const FlatMember& invoke, const Bindings& bindings) const {
  LuaSignature signature;
  Append(signature.results, {}, {&invoke.plan(), invoke.record->type()}, bindings,
         invoke.record->marshal(), Direction::kToCSharp);
  for (uint32_t position = 0; position < invoke.parameters().size(); ++position) {
    const fb::Parameter& parameter = invoke.parameters()[position];
    const TypeUse type{&invoke.plan(), parameter.type()};
    const bool by_ref = Has(parameter, ParameterFlags::ByRef);
    LuaValue value = Named(invoke, position);
    if (by_ref && !is_xlua_) {
      value.type = library_ + ".Handle";
      AddUnique(signature.parameters, value);
      continue;
    }
    if (by_ref && !Has(parameter, ParameterFlags::In)) {
      Append(signature.results, value, type, bindings, parameter.marshal(), Direction::kToCSharp);
    }
    if (!Has(parameter, ParameterFlags::Out)) {
      Append(signature.parameters, value, type, bindings, parameter.marshal(), Direction::kToLua);
    }
  }
  return signature;
}

}  // namespace zmeta::tools::stubs
