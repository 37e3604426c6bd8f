#include "builder/tools/check/library.h"

#include "builder/tools/check/added_names.h"
#include "builder/tools/check/conversions.h"
#include "builder/tools/check/generics.h"
#include "builder/tools/check/library_tables.h"
#include "builder/tools/check/syntax.h"

namespace zmeta::check {
namespace {

// What xlua.get_generic_method returns. No script can spell it.
constexpr std::string_view kGenericMethod = "<generic method>";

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

// Only a plain name is looked up, so only such a one is known to be missing.
const ScriptType* RequireType(Context& context, const Value& value) {
  const ScriptType* type = ToType(context, value);
  if (type == nullptr && value.is(ValueKind::kString) &&
      value.text.find_first_of("[*&\\ ") == std::string_view::npos &&
      !context.ExcusesMissing(value.text)) {
    context.Report("there is no type " + Quote(value.text));
  }
  return type;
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
  const bool has_result = task.is(ValueKind::kObject) && task.type->arguments.size() == 1 &&
                          FullName(task.type->definition) == "System.Threading.Tasks.Task`1";
  return has_result ? FromCSharp(context, Slot::Of(task.type->arguments.front()), task.dialect)
                    : Value{};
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
  if (name == "cast") return object(RequireType(context, arguments[1]));
  if (name == "signature") return SpellSignature(context, arguments);
  if (name == "await") return Await(context, arguments[0]);
  if (name == "make_generic_type" && type(0) != nullptr) {
    if (!arguments.is_open) CheckTypeArgumentCount(context, *type(0), arguments.items.size() - 1);
    return table(CloseType(context, *type(0), arguments, 1));
  }
  if (name == "to_delegate" && !arguments.items.empty()) {
    ToCSharp(context, Slot::Of(type(1)), arguments.items.front(), Dialect::kDefault);
    return object(type(1));
  }
  if (name == "register_method") {
    RegisterMethod(context, arguments[0], arguments[1]);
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
  } else if (IsRefused(name)) {
    context.Report(std::string(name) + " is not supported by zmeta");
  } else if (name == "assert" && !arguments.items.empty()) {
    return arguments;
  } else if (name == "getmetatable" &&
             (arguments[0].is(ValueKind::kType) || arguments[0].is(ValueKind::kObject))) {
    result = Value::Typed(ValueKind::kMetatable, arguments[0].type, arguments[0].dialect);
  } else if (name == "rawset" && arguments[0].is(ValueKind::kMetatable)) {
    PatchMetatable(context, arguments[0], arguments[1]);
  } else if (name == "rawset" &&
             (arguments[0].kind >= ValueKind::kRoot ||
              (arguments[0].is(ValueKind::kLibrary) && IsLibraryTable(arguments[0].text)))) {
    AddName(context, arguments[0], arguments[1]);
  }
  return result.is(ValueKind::kUnknown) ? Values{} : Values::One(result);
}

}  // namespace zmeta::check
