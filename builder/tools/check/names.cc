#include "builder/tools/check/names.h"

#include "builder/tools/check/added_names.h"
#include "builder/tools/check/syntax.h"

namespace zmeta::check {
namespace {

Value TableOf(Context& context, const Definition& definition, Dialect dialect) {
  const ScriptType* type = context.types.Of(definition);
  if (type != nullptr) context.Use(*type);
  return Value::Typed(ValueKind::kType, type, dialect);
}

std::string HintAtType(Context& context, const Plan& plan, std::string_view name) {
  if (const auto elsewhere = context.index.FindAnywhere(name);
      elsewhere && elsewhere->plan != &plan) {
    return "; it is in " + Quote(elsewhere->plan->assembly_name());
  }
  std::vector<std::string_view> names;
  for (const Definition& type : context.index.types()) {
    if (type.plan != &plan) continue;
    if (plan.string(type.type->name()) == name)
      return "; did you mean " + Quote(FullName(type)) + '?';
    names.push_back(FullName(type));
  }
  return Suggest(name, names);
}

}  // namespace

Value FindAssembly(Context& context, std::string_view name) {
  const auto& aliases = context.knowledge.root_keys;
  if (const auto alias = aliases.find(name); alias != aliases.end()) return alias->second;
  if (context.index.assemblies().contains(name)) return Value::Text(ValueKind::kAssembly, name);
  if (!context.ExcusesMissing(name) && !HasComputedNames(context, {ValueKind::kRoot})) {
    std::vector<std::string_view> names;
    for (const auto& entry : context.index.assemblies()) names.push_back(entry.first);
    context.Report("no assembly " + Quote(name) + " is planned" + Suggest(name, names));
  }
  return {};
}

Value FindType(Context& context, const Value& assembly, std::string_view name) {
  const Plan& plan = *context.index.assemblies().at(assembly.text);
  if (const auto definition = context.index.Find(plan, name)) {
    return TableOf(context, *definition, Dialect::kDefault);
  }
  if (!context.ExcusesMissing(name) && !HasComputedNames(context, assembly)) {
    context.Report(std::string(assembly.text) + " has no type " + Quote(name) +
                   HintAtType(context, plan, name));
  }
  return {};
}

Value FindInNamespace(Context& context, const Value& name_space, std::string_view name) {
  const std::string prefix(name_space.text);
  const std::string dotted = (prefix.empty() ? "" : prefix + '.') + std::string(name);
  if (const auto definition = context.index.FindAnywhere(dotted)) {
    return TableOf(context, *definition, Dialect::kXLua);
  }
  if (context.index.IsPrefix(dotted)) {
    return Value::Text(ValueKind::kNamespace, context.Intern(dotted), Dialect::kXLua);
  }
  // A test does no harm, but nothing under `CS` is nil, so it excuses no other use. A name with
  // brackets is a closed generic or an array, which is not followed.
  if (!context.place.is_probe && !context.knowledge.added_names.contains(name) &&
      !HasComputedNames(context, name_space) && name.find('[') == std::string_view::npos) {
    context.Report("there is no type or namespace " + Quote(dotted) +
                   Suggest(name, context.index.NamesUnder(prefix)));
  }
  return {};
}

}  // namespace zmeta::check
