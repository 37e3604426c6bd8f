#include "builder/tools/stubs/lua_types.h"

#include <algorithm>
#include <utility>

#include "builder/tools/declaration.h"
#include "builder/tools/stubs/lua_text.h"
#include "platform/error.h"
#include "schema/model/awaiting.h"
#include "schema/model/members.h"
#include "schema/model/ranking.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::tools::stubs {
namespace {

using fb::MarshalKind;

constexpr int kMaxDepth = 10;

// Gives a variable another value for the life of this object.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), outer_(std::exchange(variable, value)) {}
  ~Scoped() { variable_ = outer_; }

 private:
  T& variable_;
  T outer_;
};

std::string Union(const std::vector<std::string>& types) {
  std::vector<std::string> distinct;
  for (const std::string& type : types) {
    if (type == "any") return type;
    if (!type.empty() && std::ranges::find(distinct, type) == distinct.end()) {
      distinct.push_back(type);
    }
  }
  return Join(distinct, "|");
}

std::string ArrayOf(const std::string& element) {
  return (element.find('|') == std::string::npos ? element : "(" + element + ")") + "[]";
}

std::string TableOf(const MarshalRule& rule) {
  std::vector<std::string> fields;
  for (size_t i = 0; i < rule.part_count(); ++i) {
    const MarshalRule::Part part = rule.part(i);
    if (!IsIdentifier(part.name)) return "table";
    fields.push_back(Concat(part.name, part.is_optional ? "?: any" : ": any"));
  }
  return "{ " + Join(fields) + " }";
}

// The server fills in a class's own parameters in results, but it compares an argument with `T`
// itself, which has no members. So wherever a value goes to C#, `T` is widened.
std::string SpellStandIn(const Type& parameter, bool is_widened) {
  const std::string name = ToIdentifier(parameter.parameter_name);
  const bool is_of_class = parameter.kind == TypeKind::TypeParameter && name != kAnyType;
  return is_widened && is_of_class ? name + "|any" : name;
}

TypedName NameOfParameter(const Member& method, size_t position) {
  const std::string_view name = ParameterNameOf(method, position);
  return {ToIdentifier(name), "", false, name};
}

void AddUnique(std::vector<TypedName>& values, TypedName value) {
  const auto has_name = [&](const TypedName& other) { return other.name == value.name; };
  while (std::ranges::any_of(values, has_name)) value.name += '_';
  values.push_back(std::move(value));
}

}  // namespace

std::string LuaSignature::AsType() const {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  for (const TypedName& value : parameters) {
    inputs.push_back(value.name + (value.optional ? "?: " : ": ") + value.type);
  }
  for (const TypedName& value : results) outputs.push_back(value.type);
  return "fun(" + Join(inputs) + ")" + (outputs.empty() ? "" : ": " + Join(outputs));
}

// It is widened only where a read loses next to nothing by that.
std::string LuaTypes::Stored(const MarshalledType& type) const {
  constexpr std::string_view kOrNil = "|nil";
  std::string text = Given(type);
  if (type.type->kind == TypeKind::Object && text != "any") return text + "|any";
  if (type.type->kind != TypeKind::Delegate) return text;
  // A caller may pass nil, yet a function that is assigned should not have to test for it.
  for (size_t at = text.find("|(fun("); (at = text.find(kOrNil, at)) != std::string::npos;) {
    text.replace(at, kOrNil.size(), "|any");
  }
  return text;
}

std::string LuaTypes::Spell(const MarshalledType& target, Direction direction) const {
  if (depth_ >= kMaxDepth || target.is_unpacked()) return "any";
  Type& type = *target.type;
  const MarshalKind rule = target.rule.kind;
  const bool taken = direction == Direction::kToCSharp;
  const char* nil = taken && (TakesNil(type) || type.kind == TypeKind::Pointer) ? "nil" : "";
  if (rule == MarshalKind::OpaqueValue && !taken) return library() + ".Handle";
  if (rule == MarshalKind::Bytes && !taken) return "string";
  if (rule == MarshalKind::ActualTypeUserData && !taken && !is_xlua() &&
      CanShowActualType(type.kind)) {
    return Plain(type) + "|any";  // The server then offers the declared members, and allows others.
  }
  if (rule == MarshalKind::Table) return Union({TableOf(target.rule), nil});

  const Scoped depth(depth_, depth_ + 1);
  std::vector<std::string> types;
  if (rule == MarshalKind::UserData && type.kind == TypeKind::String) {
    types = {Class(type), taken ? "string" : ""};
  } else if (taken) {
    types = Accepted(type);
    // Accepted has covered a Nullable's, by way of its element.
    if (type.kind != TypeKind::Nullable) {
      for (Type* source : implicit_sources_.Of(type)) types.push_back(Plain(*source));
    }
  } else {
    types = {Plain(type)};
    // The server cannot call a constructed class, so the function is spelled out.
    if (type.kind == TypeKind::Delegate && depth_ == 1)
      types.push_back(FunctionOf(type, direction));
  }
  types.emplace_back(nil);
  return Union(types);
}

std::string LuaTypes::Plain(Type& type) const {
  switch (type.kind) {
    case TypeKind::Void:
      return "nil";
    case TypeKind::Boolean:
      return "boolean";
    case TypeKind::IntPtr:
      return is_xlua() ? "lightuserdata" : "integer";
    case TypeKind::Single:
    case TypeKind::Double:
      return "number";
    case TypeKind::String:
      return "string";
    case TypeKind::Object:
      return is_xlua() ? "any" : Class(type);
    case TypeKind::Nullable:
      return Union({Given(type.element()), "nil"});
    case TypeKind::Vector:
    case TypeKind::Array:
      if (is_xlua() && xlua_rules::IsUnboxed(type)) return "string";
      return library() + ".Array<" + Given(type.element()) + ">";
    case TypeKind::Pointer:
    case TypeKind::FunctionPointer:
      return "lightuserdata";
    case TypeKind::TypeParameter:
    case TypeKind::MethodParameter:
      // A callback is itself an argument, so all within it is compared as arguments are.
      return SpellStandIn(type, /*is_widened=*/enclosing_function_ == Direction::kToCSharp);
    default:
      if (IsInteger(type.kind)) return "integer";
      if (KindHeldBy(type) == LuaKind::kTable) return "table";
      return KindHeldBy(type) == LuaKind::kFunction ? "function" : Class(type);
  }
}

// The type's own spelling, and that of each plain Lua value that the runtime takes for it.
std::vector<std::string> LuaTypes::Accepted(Type& type) const {
  if (IsGenericParameter(type.kind)) return {SpellStandIn(type, /*is_widened=*/true)};
  if (type.kind == TypeKind::Nullable) return {Taken(type.element())};
  // The server's classes for enums and numbers do not derive from the last two.
  if (type.kind == TypeKind::Object || type.definition_name() == "System.ValueType" ||
      type.definition_name() == "System.Enum") {
    return {"any"};
  }
  if (IsPrimitive(type.kind)) return {Plain(type)};

  Ranker ranker(folder_, dialect_);
  const auto takes = [&](LuaKind kind) {
    return ranker.RankBuiltIn({kind}, {&type}) != Level::kNone ||
           ranker.RankSubstitute({kind}, type) != Level::kNone;
  };
  const char* string = takes(LuaKind::kString) ? "string" : "";
  switch (type.kind) {
    case TypeKind::Enum:
      // In the default dialect its class derives from `integer`.
      return {Plain(type), is_xlua() ? "integer" : "", string};
    case TypeKind::Delegate:
      return {FunctionOf(type, Direction::kToCSharp), Plain(type)};
    case TypeKind::Vector:
      return {Plain(type), ArrayOf(Taken(type.element())), string};
    case TypeKind::Struct:
    case TypeKind::Class:
      // The server cannot tell xLua's type tables, or the tables that fill an object, from others.
      return {Plain(type), is_xlua() ? "table" : ""};
    default:
      if (MentionsParameter(type) && type.kind == TypeKind::Interface &&
          type.plan().string(type.record->name_space()) == "System") {
        return {Plain(type), "string|number|boolean"};  // Such as IComparable<T>, for some T.
      }
      return {
          Plain(type), string, takes(LuaKind::kInteger) || takes(LuaKind::kFloat) ? "number" : "",
          takes(LuaKind::kBoolean) ? "boolean" : "", takes(LuaKind::kCoroutine) ? "thread" : ""};
  }
}

std::string LuaTypes::Class(const Type& type) const {
  const Scoped depth(depth_, depth_ + 1);
  std::vector<std::string> arguments;
  for (Type* argument : type.arguments) arguments.push_back(Given(*argument));
  return ClassName(type.definition_name()) + (arguments.empty() ? "" : "<" + Join(arguments) + ">");
}

std::string LuaTypes::FunctionOf(Type& delegate, Direction direction) const {
  Member* invoke = enclosing_function_ ? nullptr : FindInvoke(folder_, delegate);
  if (invoke == nullptr) return "function";
  const Scoped function(enclosing_function_, std::optional(direction));
  return "(" + (direction == Direction::kToLua ? Call(*invoke) : Callback(*invoke)).AsType() + ")";
}

void LuaTypes::Append(std::vector<TypedName>& values, TypedName value, const MarshalledType& type,
                      Direction direction) const {
  if (type.type->kind == TypeKind::Void) return;
  value.type = Spell(type, direction);
  if (!type.is_unpacked()) return AddUnique(values, std::move(value));
  const std::string prefix = value.name.empty() ? "" : value.name + "_";
  for (size_t i = 0; i < type.rule.part_count(); ++i) {
    value.name = ToIdentifier(Concat(prefix, type.rule.part(i).name));
    AddUnique(values, value);
  }
}

LuaSignature LuaTypes::Call(Member& method, size_t skipped) const {
  const Signature& signature = folder_.SignatureOf(method);
  LuaSignature lua;
  Append(lua.results, {}, signature.result, Direction::kToLua);
  for (size_t position = skipped; position < signature.parameters.size(); ++position) {
    const Parameter& parameter = signature.parameters[position];
    TypedName value = NameOfParameter(method, position);
    if (parameter.is_returned()) Append(lua.results, value, parameter, Direction::kToLua);
    if (position == signature.fixed_parameters().size()) {
      value.name = "...";
      value.type = Union({Taken(signature.gathered()), Taken(parameter)});
      lua.parameters.push_back(value);
    } else if (parameter.argument_count(dialect_) > 0) {
      value.optional = parameter.may_be_left_out();
      Append(lua.parameters, value, parameter, Direction::kToCSharp);
    }
  }
  return lua;
}

// The signature of a Lua function that stands for the delegate.
LuaSignature LuaTypes::Callback(Member& invoke) const {
  const Signature& signature = folder_.SignatureOf(invoke);
  LuaSignature lua;
  Append(lua.results, {}, signature.result, Direction::kToCSharp);
  if (IsGivenAsynchronously(signature.result) && !signature.result.type->arguments.empty()) {
    std::string& type = lua.results.front().type;
    type = Union({Taken(signature.result.type->element()), type});
  }
  for (size_t position = 0; position < signature.parameters.size(); ++position) {
    const Parameter& parameter = signature.parameters[position];
    TypedName value = NameOfParameter(invoke, position);
    const Passing passing = PassingOf(signature, parameter, dialect_);
    if (passing == Passing::kSpread) {
      value.name = "...";
      Append(lua.parameters, value, signature.gathered(), Direction::kToLua);
      continue;
    }
    if (passing == Passing::kHandleOfReference) {
      value.type = library() + ".Handle";
      AddUnique(lua.parameters, value);
      continue;
    }
    if (parameter.is_returned()) Append(lua.results, value, parameter, Direction::kToCSharp);
    if (passing != Passing::kNothing) Append(lua.parameters, value, parameter, Direction::kToLua);
  }
  return lua;
}

}  // namespace zmeta::tools::stubs
