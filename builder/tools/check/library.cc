#include "builder/tools/check/library.h"

#include <map>

#include "builder/tools/check/conversions.h"

namespace zmeta::check {
namespace {

// What xlua.get_generic_method returns. No script can spell it.
constexpr std::string_view kGenericMethod = "<generic method>";

const std::map<std::string_view, std::string_view>& TypeNames() {
  static const std::map<std::string_view, std::string_view> names = {
      {"void", "System.Void"},       {"bool", "System.Boolean"},    {"char", "System.Char"},
      {"byte", "System.Byte"},       {"sbyte", "System.SByte"},     {"short", "System.Int16"},
      {"ushort", "System.UInt16"},   {"int", "System.Int32"},       {"int32", "System.Int32"},
      {"uint", "System.UInt32"},     {"long", "System.Int64"},      {"ulong", "System.UInt64"},
      {"float", "System.Single"},    {"double", "System.Double"},   {"intptr", "System.IntPtr"},
      {"uintptr", "System.UIntPtr"}, {"decimal", "System.Decimal"}, {"object", "System.Object"},
      {"string", "System.String"}};
  return names;
}

// A type table, a System.Type, or a plain name with or without its assembly.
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

Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first) {
  if (open.methods == nullptr) return {};
  if (arguments.is_open) {
    context.Keep(open.methods);
    return {};
  }
  const TypeList types = ToTypes(context, arguments, first);
  const MemberGroup* closed = context.types.Close(*open.methods, types);
  if (closed != nullptr) context.Instantiate(closed->name + SpellArguments(types), types);
  return Value::Methods(closed, open.dialect);
}

Value FindGenericMethod(Context& context, const Values& arguments) {
  const ScriptType* type = ToType(context, arguments[0]);
  if (type == nullptr || !arguments[1].is(ValueKind::kString)) return {};
  Value function = Value::Text(ValueKind::kLibrary, kGenericMethod, Dialect::kXLua);
  for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
    const MemberGroup* group = context.types.Find(*type, scope, arguments[1].text);
    if (group == nullptr || group->kind != fb::GroupKind::Methods) continue;
    if (function.methods != nullptr) {
      context.Keep(function.methods);
      context.Keep(group);
      return {};
    }
    function.methods = group;
  }
  return function;
}

Value Reflect(Context& context, const Value& type, Dialect dialect) {
  Value value = FromCSharp(context, Slot::Of(context.types.Named("System.Type")), dialect);
  value.reflected = ToType(context, type);
  return value;
}

void AddName(Context& context, const Value& name, const ScriptType* owner) {
  if (name.is(ValueKind::kString)) {
    context.knowledge.added_names.insert(name.text);
  } else {
    context.knowledge.open_types.insert(owner);
  }
}

Value SpellSignature(Context& context, const Values& arguments) {
  const TypeList types = ToTypes(context, arguments, 0);
  if (arguments.is_open || !AreFullyKnown(types)) return {};
  std::string text = types.empty() ? "()" : SpellArguments(types);
  text.front() = '(';
  text.back() = ')';
  return Value::Text(ValueKind::kString, context.Intern(text));
}

Value Await(Context& context, const Value& task) {
  context.Keep("System.Threading.Tasks.Task", "IsCompleted");
  context.Keep("System.Threading.Tasks.Task", "GetAwaiter");
  context.Keep("System.Runtime.CompilerServices.TaskAwaiter", "GetResult");
  if (!task.is(ValueKind::kObject) || !task.type->arguments.empty()) {
    context.Keep("System.Threading.Tasks.Task`1", "Result");
  }
  return {};
}

// Each of these returns one value, or nothing that a script would pass on.
Value CallZLua(Context& context, std::string_view name, Values& arguments) {
  const auto type = [&](size_t index) { return ToType(context, arguments[index]); };
  const auto table = [](const ScriptType* of) {
    return Value::Typed(ValueKind::kType, of, Dialect::kDefault);
  };
  const auto object = [&](const ScriptType* of) {
    Value value = FromCSharp(context, Slot::Of(of), Dialect::kDefault);
    value.is_temporary = false;
    return value;
  };
  if (name == "typeof") return Reflect(context, arguments[0], Dialect::kDefault);
  if (name == "get_type_from_name") return table(type(0));
  if (name == "make_generic_method") return CloseMethods(context, arguments[0], arguments, 1);
  if (name == "make_szarray_type") return table(context.types.ArrayOf(type(0)));
  if (name == "new_szarray_by_element_type") return object(context.types.ArrayOf(type(0)));
  if (name == "new_szarray_by_szarray_type") return object(type(0));
  if (name == "cast") return object(type(1));
  if (name == "signature") return SpellSignature(context, arguments);
  if (name == "await") return Await(context, arguments[0]);
  if (name == "make_generic_type" && type(0) != nullptr) {
    return table(CloseType(context, *type(0), arguments, 1));
  }
  if (name == "to_delegate" && !arguments.items.empty()) {
    ToCSharp(context, Slot::Of(type(1)), arguments.items.front(), Dialect::kDefault);
    return object(type(1));
  }
  if (name == "register_method") {
    const MemberGroup* methods = arguments[1].methods;
    AddName(context, arguments[0], methods != nullptr ? arguments[1].type : nullptr);
  } else if (name == "use_extensions" && type(0) != nullptr) {
    context.knowledge.extension_classes.insert(type(0));
  } else if (name == "is_null" && arguments[0].is(ValueKind::kObject)) {
    context.Keep(context.types.Find(*arguments[0].type, Scope::kStatic, "op_Equality"));
  } else if (name == "box" || name.find("mdarray") != std::string_view::npos) {
    type(0);
  }
  return {};
}

}  // namespace

Value IndexLibrary(Context& context, const Value& library, std::string_view key) {
  if (library.text == "zlua.types") {
    const auto found = TypeNames().find(key);
    return found == TypeNames().end() ? Value{} : Value::Text(ValueKind::kString, found->second);
  }
  if (library.text != "zlua" && library.text != "xlua") return {};
  return Value::Text(ValueKind::kLibrary,
                     context.Intern(std::string(library.text) + '.' + std::string(key)));
}

Values CallLibrary(Context& context, const Value& function, Values& arguments) {
  const std::string_view name = function.text;
  Value result;
  if (name.starts_with("zlua.")) {
    result = CallZLua(context, name.substr(name.find('.') + 1), arguments);
  } else if (name == "typeof") {
    result = Reflect(context, arguments[0], Dialect::kXLua);
  } else if (name == "xlua.get_generic_method") {
    result = FindGenericMethod(context, arguments);
  } else if (name == kGenericMethod) {
    result = CloseMethods(context, function, arguments, 0);
  } else if (name == "xlua.import_type") {
    ToType(context, arguments[0]);
  } else if (name == "xlua.hotfix" || name == "xlua.private_accessible") {
    context.Report(std::string(name) + " is not supported by zmeta");
  } else if (name == "assert" && !arguments.items.empty()) {
    return arguments;
  } else if (name == "rawset" && arguments[0].kind >= ValueKind::kRoot) {
    AddName(context, arguments[1], arguments[0].type);
  }
  return result.is(ValueKind::kUnknown) ? Values{} : Values::One(result);
}

const ScriptType* CloseType(Context& context, const ScriptType& definition, const Values& arguments,
                            size_t first) {
  if (definition.is_array()) return nullptr;
  const ScriptType* closed =
      context.types.Of(definition.definition, ToTypes(context, arguments, first));
  if (closed != nullptr) context.Instantiate(closed->name, closed->arguments);
  return closed;
}

}  // namespace zmeta::check
