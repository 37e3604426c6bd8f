#include "builder/tools/check/flow/names.h"

#include <string>
#include <vector>

#include "builder/tools/check/flow/added_names.h"
#include "builder/tools/check/syntax/syntax.h"

namespace zmeta::check {
namespace {

Value TableOf(Context& context, Type& definition, DialectName dialect) {
  context.Use(definition);
  return Value::Typed(ValueKind::kType, context.index.Closed(&definition), dialect);
}

std::string HintAtType(Context& context, const Assembly& assembly, std::string_view name) {
  if (const Type* elsewhere = context.types.FindType(name)) {
    return "; it is in " + Quote(elsewhere->assembly->name());
  }
  std::vector<std::string_view> names;
  for (const Type* type : context.index.types()) {
    if (type->assembly != &assembly) continue;
    if (ShortNameOf(*type) == name) return "; did you mean " + Quote(type->definition_name()) + '?';
    names.push_back(type->definition_name());
  }
  return Suggest(name, names);
}

}  // namespace

Value FindAssembly(Context& context, std::string_view name) {
  const auto& aliases = context.knowledge.root_keys;
  if (const auto alias = aliases.find(name); alias != aliases.end()) return alias->second;
  if (context.types.FindAssembly(name) != nullptr) return Value::Text(ValueKind::kAssembly, name);
  if (!context.ExcusesMissing(name) && !HasComputedNames(context, {ValueKind::kRoot})) {
    context.Report("no assembly " + Quote(name) + " is planned" +
                   Suggest(name, context.index.assembly_names()));
  }
  return {};
}

Value FindType(Context& context, const Value& assembly, std::string_view name) {
  Assembly& planned = *context.types.FindAssembly(assembly.text);
  if (Type* definition = context.types.FindType(planned, name)) {
    return TableOf(context, *definition, DialectName::kZLua);
  }
  if (!context.ExcusesMissing(name) && !HasComputedNames(context, assembly)) {
    context.Report(std::string(assembly.text) + " has no type " + Quote(name) +
                   HintAtType(context, planned, name));
  }
  return {};
}

Value FindInNamespace(Context& context, const Value& name_space, std::string_view name) {
  const std::string prefix(name_space.text);
  const std::string dotted = (prefix.empty() ? "" : prefix + '.') + std::string(name);
  if (Type* definition = context.types.FindType(dotted)) {
    return TableOf(context, *definition, DialectName::kXLua);
  }
  if (context.index.IsPrefix(dotted)) {
    return Value::Text(ValueKind::kNamespace, context.Intern(dotted), DialectName::kXLua);
  }
  // Nothing under `CS` is nil, so a script's test of a name guards nothing. The test itself is not
  // reported, but other uses are. A name with brackets is a closed type or an array, and is not
  // followed.
  if (!context.place.is_probe && !context.knowledge.added_names.contains(name) &&
      !HasComputedNames(context, name_space) && name.find('[') == std::string_view::npos) {
    context.Report("there is no type or namespace " + Quote(dotted) +
                   Suggest(name, context.index.NamesUnder(prefix)));
  }
  return {};
}

}  // namespace zmeta::check
