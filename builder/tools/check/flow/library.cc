#include "builder/tools/check/flow/library.h"

#include <algorithm>
#include <string>

#include "builder/tools/check/flow/awaits.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/fixes.h"
#include "builder/tools/check/flow/members.h"
#include "builder/tools/check/flow/names.h"
#include "builder/tools/check/syntax/syntax.h"
#include "builder/tools/declaration.h"
#include "platform/error.h"
#include "schema/model/libraries.h"
#include "schema/model/relations.h"
#include "schema/model/type_name.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

void UseWithArguments(Context& context, const Type& type) {
  if (IsGenericParameter(type.kind)) return;
  context.Use(type);
  for (const Type* argument : type.arguments) UseWithArguments(context, *argument);
}

// What xlua.get_generic_method returns. No script can spell it.
constexpr std::string_view kGenericMethod = "<generic method>";

Value FindGenericMethod(Context& context, const Values& arguments) {
  Type* type = ToType(context, arguments[0]);
  if (type == nullptr || !arguments[1].is(ValueKind::kString)) return {};
  Value function = Value::Text(ValueKind::kLibrary, kGenericMethod, DialectName::kXLua);
  const std::string name = Concat(ShownNameOf(*type), ".", arguments[1].text);
  const auto find = [&](std::optional<int64_t> index) {
    return xlua_rules::GenericMethodsOf(context.types, *type, arguments[1].text, index);
  };
  if (arguments[2].is(ValueKind::kInteger)) {
    function.methods = context.groups.OfMethods(name, find(arguments[2].number));
  } else if (arguments.items.size() == 2 && !arguments.may_continue) {
    function.methods = context.groups.OfMethods(name, find(std::nullopt));
  } else {
    for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
      context.Keep(context.groups.Find(*type, scope, arguments[1].text));
    }
  }
  return function;
}

Value Reflect(Context& context, const Value& type, DialectName dialect) {
  Value value = FromCSharp(context, context.index.Find("System.Type"), dialect);
  value.reflected = ToType(context, type);
  return value;
}

Value SpellSignature(Context& context, const Values& arguments) {
  const std::vector<Type*> types = ToTypes(context, arguments, 0);
  if (arguments.may_continue || !AreFullyKnown(types)) return {};
  std::vector<std::string> names;
  for (const Type* type : types) names.push_back(NameOf(*type));
  const std::string text = '(' + tools::Join(names, ",") + ')';
  return Value::Text(ValueKind::kString, context.Intern(text));
}

// Each of these returns one value, or nothing that a script would pass on.
Value CallZLua(Context& context, std::string_view name, Values& arguments) {
  const auto type = [&](size_t index) { return ToType(context, arguments[index]); };
  const auto table = [](Type* of) {
    return Value::Typed(ValueKind::kType, of, DialectName::kZLua);
  };
  const auto object = [&](Type* of) {
    Value value = FromCSharp(context, of, DialectName::kZLua);
    value.is_temporary = false;
    return value;
  };
  const auto array_of = [&](Type* element) {
    return &context.types.ArrayOf(*context.index.AsArgument(element), 0);
  };
  if (name == "typeof") return Reflect(context, arguments[0], DialectName::kZLua);
  if (name == "get_type_from_name") return table(type(0));
  if (name == "make_generic_method") return CloseMethods(context, arguments[0], arguments, 1);
  if (name == "make_szarray_type") return table(array_of(type(0)));
  if (name == "new_szarray_by_element_type") return object(array_of(type(0)));
  if (name == "new_szarray_by_szarray_type") return object(type(0));
  if (name == "cast") return object(RequireType(context, arguments[1]));
  if (name == "signature") return SpellSignature(context, arguments);
  if (name == "await") return Await(context, arguments[0]);
  if (name == "make_generic_type" && type(0) != nullptr) {
    if (!arguments.may_continue)
      CheckTypeArgumentCount(context, *type(0), arguments.items.size() - 1);
    return table(CloseType(context, *type(0), arguments, 1));
  }
  if (name == "to_delegate" && type(1) != nullptr) {
    ToCSharp(context, {type(1)}, arguments.items.front(), DialectName::kZLua);
    return object(type(1));
  }
  if (name == "register_method") {
    RegisterMethod(context, arguments[0], arguments[1]);
  } else if (name == "use_extensions" && type(0) != nullptr) {
    context.knowledge.extension_classes.insert(type(0));
  } else if (name == "is_null" && arguments[0].is(ValueKind::kObject)) {
    context.Keep(context.groups.Find(*arguments[0].type, Scope::kStatic, "op_Equality"));
  } else if (name == "box" && type(0) != nullptr && arguments.items.size() > 1) {
    ToCSharp(context, {type(0)}, arguments.items[1], DialectName::kZLua);
    if (IsEnum(type(0))) return Value::Typed(ValueKind::kObject, type(0), DialectName::kZLua);
  } else if (name.find("mdarray") != std::string_view::npos) {
    type(0);
  }
  return {};
}

std::vector<std::string_view> NamesIn(std::string_view library) {
  if (library == "zlua") return {kZLuaFunctions.begin(), kZLuaFunctions.end()};
  if (library == "zmeta") return {kZMetaFunctions.begin(), kZMetaFunctions.end()};
  if (library == "xlua") return {kXLuaFunctions.begin(), kXLuaFunctions.end()};
  std::vector<std::string_view> names;
  for (const auto& [keyword, type_name] : kZLuaTypeNames) names.emplace_back(keyword);
  return names;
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

// Only a plain name is reported as missing, since another may just be misread.
Type* RequireType(Context& context, const Value& value) {
  Type* type = ToType(context, value);
  if (type == nullptr && value.is(ValueKind::kString) &&
      value.text.find_first_of("[*&\\ ") == std::string_view::npos &&
      !context.ExcusesMissing(value.text)) {
    context.Report("there is no type " + Quote(value.text));
  }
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
                 CountOf(definition.arguments.size(), "type argument") + ", not " +
                 std::to_string(count));
}

Value CloseMethods(Context& context, const Value& open, const Values& arguments, size_t first) {
  if (open.methods == nullptr) return {};
  if (arguments.may_continue) {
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
    context.Report(open.methods->name + " does not take " + CountOf(types.size(), "type argument"));
  }
  return Value::Methods(context.groups.OfMethods(open.methods->name, closed), open.dialect);
}

Value IndexLibrary(Context& context, const Value& library, std::string_view key) {
  if (!IsLibraryTable(library.text)) return {};
  for (const auto& [keyword, type_name] : kZLuaTypeNames) {
    if (library.text == "zlua.types" && key == keyword)
      return Value::Text(ValueKind::kString, type_name);
  }
  const std::vector<std::string_view> names = NamesIn(library.text);
  const std::string path = Concat(library.text, ".", key);
  if (std::ranges::count(names, key) > 0 || IsLibraryTable(path)) {
    return Value::Text(ValueKind::kLibrary, context.Intern(path));
  }
  if (!context.ExcusesMissing(key) && !HasComputedNames(context, library)) {
    context.Report(Concat(library.text, " has no ", Quote(key), Suggest(key, names)));
  }
  return {};
}

Values CallLibrary(Context& context, const Value& function, Values& arguments) {
  const std::string_view name = function.text;
  Value result;
  if (name.starts_with("zlua.") || name.starts_with("zmeta.")) {
    result = CallZLua(context, name.substr(name.find('.') + 1), arguments);
  } else if (name == "require" && arguments[0].is(ValueKind::kString) &&
             arguments[0].text == "zmeta") {
    result = Value::Text(ValueKind::kLibrary, "zmeta");
  } else if (name == "typeof") {
    result = Reflect(context, arguments[0], DialectName::kXLua);
  } else if (name == "xlua.get_generic_method") {
    result = FindGenericMethod(context, arguments);
  } else if (name == kGenericMethod) {
    result = CloseMethods(context, function, arguments, 0);
  } else if (name == "xlua.private_accessible") {
    OpenType(context, arguments[0]);
  } else if (name == "xlua.hotfix" || name == "xlua.util.hotfix_ex") {
    InstallFixes(context, arguments);
  } else if (name == "base" && arguments[0].is(ValueKind::kObject)) {
    // It has some of the object's members. A project may also define a `base` of its own in C#.
    result = arguments[0].AsGuessIf(true);
  } else if (name == "xlua.getmetatable" || name == "xlua.setmetatable") {
    result = Value::Typed(ValueKind::kMetatable, ToType(context, arguments[0]), DialectName::kXLua);
    if (result.type != nullptr && name == "xlua.setmetatable") PatchMetatable(context, result, {});
  } else if (name == "xlua.setclass") {
    const Value replaced = Read(context, arguments[0], arguments[1]);
    if (replaced.is(ValueKind::kType)) PatchMetatable(context, replaced, {});
  } else if (name == "xlua.import_type") {
    ToType(context, arguments[0]);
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
