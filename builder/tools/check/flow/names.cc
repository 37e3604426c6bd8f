#include "builder/tools/check/flow/names.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "builder/tools/check/syntax/syntax.h"
#include "schema/model/relations.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

Value TableOf(Context& context, Type& definition, DialectName dialect) {
  context.Use(definition);
  return Value::Typed(ValueKind::kType, context.index.Closed(&definition), dialect);
}

std::string HintAtType(Context& context, const Assembly& assembly, std::string_view name) {
  if (const Type* elsewhere = context.types.FindType(name);
      elsewhere != nullptr && !elsewhere->is(fb::TypeFlags::Internal)) {
    return "; it is in " + Quote(elsewhere->assembly->name());
  }
  std::vector<std::string_view> names;
  for (const Type* type : context.index.types()) {
    if (type->assembly != &assembly || type->is(fb::TypeFlags::Internal) ||
        xlua_rules::IsMachinery(type->plan(), *type->record))
      continue;
    if (ShortNameOf(*type) == name) return "; did you mean " + Quote(type->definition_name()) + '?';
    names.push_back(type->definition_name());
  }
  return Suggest(name, names);
}

void NoteBlindSpot(Context& context, const std::string& cause, const std::string& missing) {
  context.notes->blind_spots.emplace(context.place.line,
                                     cause + ", so " + missing + " is not reported");
}

void OpenToMembers(Context& context, Type& type, const std::string& cause) {
  context.new_computed_names.members.insert(&type);
  NoteBlindSpot(context, cause, "a missing member of " + ShownNameOf(type));
}

// An object may be of a class that derives from its declared one.
bool IsAmong(Context& context, const Value& owner, const std::set<Type*>& types) {
  return std::ranges::any_of(types, [&](Type* type) {
    return Inherits(context.types, *owner.type, *type) ||
           (owner.may_have_more && Inherits(context.types, *type, *owner.type));
  });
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
  // Another script may have made the index the xLua dialect's.
  if (Type* definition = context.types.FindType(planned, name);
      definition != nullptr && !definition->is(fb::TypeFlags::Internal)) {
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
  if (Type* definition = context.index.FindDefinition(dotted)) {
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

void AddName(Context& context, const Value& owner, const Value& name) {
  constexpr char kCause[] = "this adds a computed name";
  if (name.is(ValueKind::kString)) {
    context.knowledge.added_names.insert(name.text);
  } else if (owner.type != nullptr) {
    OpenToMembers(context, *owner.type, kCause);
  } else {
    context.new_computed_names.tables.emplace(owner.kind, owner.text);
    const std::string_view root = owner.is_xlua() ? "CS" : "CSharp";
    NoteBlindSpot(context, kCause,
                  "a missing name in " + std::string(owner.text.empty() ? root : owner.text));
  }
}

void RegisterMethod(Context& context, const Value& name, const Value& method) {
  constexpr char kCause[] = "this registers a computed name";
  if (name.is(ValueKind::kString)) {
    context.knowledge.registered_names.insert(name.text);
  } else if (method.is(ValueKind::kMethods) && method.type != nullptr) {
    context.new_computed_names.methods.insert(method.type);
    NoteBlindSpot(context, kCause, "reading a missing member of " + ShownNameOf(*method.type));
  } else {
    context.new_computed_names.methods_of_any_type = true;
    NoteBlindSpot(context, kCause, "reading a missing member of any type");
  }
}

void PatchMetatable(Context& context, const Value& metatable, const Value& key) {
  if (!key.is(ValueKind::kString) || key.text == "__index" || key.text == "__newindex") {
    OpenToMembers(context, *metatable.type, "this changes a metatable");
  }
}

bool HasComputedNames(const Context& context, const Value& table) {
  return context.knowledge.computed_names.tables.contains({table.kind, table.text});
}

bool MayHaveGained(Context& context, const Value& owner, std::string_view name, bool is_write) {
  const ComputedNames& computed = context.knowledge.computed_names;
  if (IsAmong(context, owner, computed.members)) return true;
  // Only the default dialect registers methods.
  return !is_write && !owner.is_xlua() &&
         (context.knowledge.registered_names.contains(name) || computed.methods_of_any_type ||
          IsAmong(context, owner, computed.methods));
}

}  // namespace zmeta::check
