#include "builder/planner/extension_classes.h"

#include <algorithm>

#include "builder/planner/assemblies/attributes.h"
#include "platform/text.h"
#include "schema/extension_class_name.h"

namespace zmeta::planner {
namespace {

// A type may have several of these attributes, so Attributes cannot hold them.
constexpr metadata::TypeName kLuaExtension{"ZLua", "LuaExtensionAttribute"};

std::set<std::string> ClassesInAttributes(const Assembly& assembly, metadata::TypeDef type,
                                          Allowance& allowance) {
  std::set<std::string> classes;
  for (const metadata::CustomAttribute attribute : type.custom_attributes()) {
    if (attribute.type_name() != kLuaExtension) continue;
    for (const metadata::AttributeValue& list : attribute.DecodeArguments().fixed) {
      for (const metadata::AttributeValue& element : list.elements) {
        allowance.Charge(sizeof element + element.text.size());
        ExtensionClassName name = ExtensionClassName::Split(element.text);
        if (name.full_name.empty() || element.text.find('\0') != std::string_view::npos ||
            !IsUtf8(element.text)) {
          throw BuildError(assembly.path().string(), ": illegal [LuaExtension] on ",
                           ToValidUtf8(FullNameOf(assembly.image(), type.token())),
                           ": a class is null, or its name is damaged");
        }
        if (name.assembly.empty()) name.assembly = assembly.name();
        classes.insert(name.Join());
      }
    }
  }
  return classes;
}

}  // namespace

ExtensionClasses::ExtensionClasses(const std::vector<FileRule>& rules,
                                   const AssemblySet& assemblies, Resolver& resolver,
                                   Hierarchy& hierarchy)
    : rules_(rules), assemblies_(assemblies), resolver_(resolver), hierarchy_(hierarchy) {
  for (const FileRule& rule : rules) {
    if (rule.kind != FileRule::Kind::kExtension) continue;
    if (const Definition* type = FindExtended(rule)) from_rules_[type].insert(rule.extension_class);
  }
}

const Definition* ExtensionClasses::FindExtended(const FileRule& rule) {
  const Assembly* assembly = assemblies_.Find(rule.assembly);
  const Definition* type = assembly ? resolver_.DirectoryOf(*assembly).Find(rule.type) : nullptr;
  return type != nullptr && type->is_listed() ? type : nullptr;
}

const std::set<std::string>& ExtensionClasses::GivenTo(const Definition& type) {
  const auto [place, is_new] = given_.try_emplace(&type);
  if (is_new) {
    const Assembly& assembly = *type.assembly;
    place->second = assembly.Reading(
        [&] { return ClassesInAttributes(assembly, type.row, resolver_.AllowanceOf(assembly)); });
    if (auto ruled = from_rules_.extract(&type)) place->second.merge(ruled.mapped());
  }
  return place->second;
}

std::vector<std::string_view> ExtensionClasses::Of(const Definition& type) {
  std::set<std::string_view> classes;
  const auto add_those_of = [&](const Definition& source) {
    for (const std::string& name : GivenTo(source)) {
      resolver_.AllowanceOf(*type.assembly).Charge(name.size());
      classes.insert(name);
    }
  };
  const Ancestry& ancestry = hierarchy_.AncestryOf(type);
  for (const Type* base : ancestry.lineage) add_those_of(*base->definition);
  for (const Type* implemented : ancestry.interfaces) add_those_of(*implemented->definition);
  add_those_of(type);
  return {classes.begin(), classes.end()};
}

bool ExtensionClasses::IsExtensionClass(std::string_view name) {
  const auto [full_name, assembly_name] = ExtensionClassName::Split(name);
  const Assembly* assembly = assemblies_.Find(assembly_name);
  // The catalog, in which the runtime will look, heeds the letter case.
  if (assembly == nullptr || assembly->name() != assembly_name) return false;
  try {
    const Definition& type = resolver_.Find(*assembly, full_name);
    return type.is_public && type.assembly->Reading([&] {
      const auto methods = type.row.methods();
      return std::any_of(methods.begin(), methods.end(), [](metadata::MethodDef method) {
        return method.is_public() && Attributes(method.custom_attributes()).extension;
      });
    });
  } catch (const Unbindable&) {
    return false;
  }
}

void ExtensionClasses::WarnOfIdleClasses(const Warn& warn) {
  const auto check = [&](const std::string& place, std::string_view name) {
    if (IsExtensionClass(name)) return;
    warn(Concat(place, " names \"", name,
                "\", which is not a public class of extension methods in this build"));
  };
  for (const FileRule& rule : rules_) {
    if (rule.kind != FileRule::Kind::kExtension) continue;
    const std::string place = Concat(rule.file, ": the rule for ", rule.Subject());
    FindExtended(rule) ? check(place, rule.extension_class)
                       : warn(place + " matches nothing public");
  }
  for (const Assembly* assembly : assemblies_.All()) {
    if (!assemblies_.IsInput(*assembly)) continue;
    Allowance allowance(*assembly);
    assembly->Reading([&] {
      for (const metadata::TypeDef type : assembly->image().All<metadata::TypeDef>()) {
        for (const std::string& name : ClassesInAttributes(*assembly, type, allowance)) {
          check(Concat(assembly->path().string(), ": [LuaExtension] on ",
                       ToValidUtf8(FullNameOf(assembly->image(), type.token()))),
                name);
        }
      }
    });
  }
}

}  // namespace zmeta::planner
