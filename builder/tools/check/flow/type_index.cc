#include "builder/tools/check/flow/type_index.h"

#include "builder/tools/flat_type.h"
#include "platform/error.h"
#include "schema/model/extensions.h"
#include "schema/model/interiors.h"
#include "schema/model/members.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {

std::string ShownNameOf(const Type& type) {
  const bool knows_none = std::ranges::all_of(
      type.arguments, [](const Type* argument) { return IsGenericParameter(argument->kind); });
  return type.definition != nullptr && knows_none ? NameOf(*type.definition) : NameOf(type);
}

std::vector<std::string_view> PartsOfName(const Type& definition) {
  std::vector<std::string_view> parts;
  for (std::string_view rest = definition.definition_name();;
       rest.remove_prefix(rest.find_first_of(".+") + 1)) {
    parts.push_back(rest.substr(0, rest.find_first_of(".+`")));
    if (rest.find_first_of(".+") == std::string_view::npos) return parts;
  }
}

TypeIndex::TypeIndex(const std::filesystem::path& directory) : folder_(directory) {
  for (const std::string& file_name : folder_.FileNames()) {
    const Plan& plan = folder_.OpenFile(file_name);
    assembly_names_.push_back(plan.assembly_name());
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      const fb::Type& type = plan.type(i);
      if (Has(type, fb::TypeFlags::Openable)) openable_types_.push_back(&folder_.TypeAt(plan, i));
      if (Has(type, fb::TypeFlags::Internal)) internal_types_.push_back(&folder_.TypeAt(plan, i));
      if (!Has(type, fb::TypeFlags::Hidden | fb::TypeFlags::Forwarded))
        Add(folder_.TypeAt(plan, i));
    }
  }
  for (const Type* type : types_) {
    for (const uint32_t name : GivenExtensionClasses(*type, DialectName::kZLua)) {
      if (Type* given = FindExtensionClass(folder_, *type, name))
        given_extension_classes_.insert(given);
    }
  }
  if (assembly_names_.empty())
    Fail(directory.string(), ": holds no plan; `zmeta build` makes them");
}

void TypeIndex::Add(Type& type) {
  types_.push_back(&type);
  // Of two types with one name, scripts get the one that the runtime would find.
  const auto [entry, is_new] = by_full_name_.try_emplace(type.definition_name(), &type);
  if (!is_new) entry->second = folder_.FindType(entry->first);
  if (type.record->enclosing() != kAbsent) return;
  const std::string_view name = *outermost_names_.insert(type.definition_name()).first;
  for (size_t end = 0; (end = name.find_first_of(".`", end + 1)) != std::string_view::npos;) {
    prefixes_.insert(name.substr(0, end));
  }
}

void TypeIndex::ShowNonPublic() {
  if (folder_.shows_internal_types()) return;
  folder_.ShowInternalTypes();
  for (Type* type : internal_types_) Add(*type);
  for (Type* type : openable_types_) xlua_rules::Open(folder_, *type);
  names_under_.clear();
  type_name_parts_.clear();
  by_name_.clear();
}

const std::vector<std::string_view>& TypeIndex::NamesUnder(const std::string& prefix) {
  std::vector<std::string_view>& names = names_under_[prefix];
  if (!names.empty()) return names;
  const std::string start = prefix.empty() ? "" : prefix + '.';
  for (auto entry = outermost_names_.lower_bound(start);
       entry != outermost_names_.end() && entry->starts_with(start); ++entry) {
    const Type& type = *FindDefinition(*entry);
    if (xlua_rules::IsMachinery(type.plan(), *type.record)) continue;
    std::string_view name = entry->substr(start.size());
    name = name.substr(0, name.find_first_of(".`"));
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return names;
}

bool TypeIndex::IsPartOfTypeName(std::string_view name) {
  if (type_name_parts_.empty()) {
    for (const Type* type : types_) {
      for (const std::string_view part : PartsOfName(*type)) type_name_parts_.insert(part);
    }
  }
  return type_name_parts_.contains(name) || by_full_name_.contains(name);
}

const TypeIndex::TypesByName& TypeIndex::ByName() {
  if (!by_name_.empty()) return by_name_;
  for (Type* type : types_) {
    for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
      const auto add = [&](std::string_view name) {
        by_name_[name][static_cast<size_t>(scope)].push_back(type);
      };
      type->plan().ForEachGroup(*type->record, scope, [&](const fb::Group& group) {
        add(type->plan().string(group.name()));
      });
      std::vector<std::string_view> opened;
      tools::ListOpenedNames(folder_, *type, scope, opened);
      for (const std::string_view name : opened) {
        if (FindGroup(*type, scope, name) == nullptr) add(name);
      }
    }
  }
  return by_name_;
}

std::vector<std::string_view> TypeIndex::MemberNames() {
  std::vector<std::string_view> names;
  for (const auto& [name, types] : ByName()) names.push_back(name);
  return names;
}

TypeList TypeIndex::TypesWith(Scope scope, std::string_view name) {
  const auto found = ByName().find(name);
  return found == by_name_.end() ? TypeList() : found->second[static_cast<size_t>(scope)];
}

}  // namespace zmeta::check
