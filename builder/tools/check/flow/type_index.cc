#include "builder/tools/check/flow/type_index.h"

#include "platform/error.h"
#include "schema/model/members.h"

namespace zmeta::check {

std::string ShownNameOf(const Type& type) {
  const bool knows_none = std::ranges::all_of(
      type.arguments, [](const Type* argument) { return IsGenericParameter(argument->kind); });
  return type.definition != nullptr && knows_none ? NameOf(*type.definition) : NameOf(type);
}

TypeIndex::TypeIndex(const std::filesystem::path& directory) : folder_(directory) {
  for (const std::string& file_name : folder_.FileNames()) {
    const Plan& plan = folder_.OpenFile(file_name);
    assembly_names_.push_back(plan.assembly_name());
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      const fb::Type& type = plan.type(i);
      if (Has(type, fb::TypeFlags::Hidden) || Has(type, fb::TypeFlags::Forwarded)) continue;
      types_.push_back(&folder_.TypeAt(plan, i));
      if (type.enclosing() != kAbsent) continue;
      const std::string_view name = *outermost_names_.insert(plan.string(type.full_name())).first;
      for (size_t end = 0; (end = name.find_first_of(".`", end + 1)) != std::string_view::npos;) {
        prefixes_.insert(name.substr(0, end));
      }
    }
  }
  if (assembly_names_.empty())
    Fail(directory.string(), ": holds no plan; `zmeta build` makes them");
}

std::vector<std::string_view> TypeIndex::NamesUnder(const std::string& prefix) const {
  const std::string start = prefix.empty() ? "" : prefix + '.';
  std::vector<std::string_view> names;
  for (auto entry = outermost_names_.lower_bound(start);
       entry != outermost_names_.end() && entry->starts_with(start); ++entry) {
    std::string_view name = entry->substr(start.size());
    name = name.substr(0, name.find_first_of(".`"));
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return names;
}

const std::vector<Type*>& TypeIndex::TypesWith(Scope scope, std::string_view name) {
  const auto [entry, is_new] = types_with_.try_emplace({scope, std::string(name)});
  if (is_new) {
    for (Type* type : types_) {
      if (FindGroup(*type, scope, name) != nullptr) entry->second.push_back(Closed(type));
    }
  }
  return entry->second;
}

}  // namespace zmeta::check
