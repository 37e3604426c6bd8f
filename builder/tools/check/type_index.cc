#include "builder/tools/check/type_index.h"

#include <algorithm>
#include <stdexcept>

namespace zmeta::check {

TypeIndex::TypeIndex(const std::filesystem::path& directory) : folder_(directory) {
  for (const std::string& file_name : folder_.FileNames()) {
    const Plan& plan = folder_.OpenFile(file_name);
    assemblies_.emplace(plan.assembly_name(), &plan);
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      const fb::Type& type = plan.type(i);
      if (Has(type, fb::TypeFlags::Hidden) || Has(type, fb::TypeFlags::Forwarded)) continue;
      types_.push_back({&plan, &type});
      std::string dotted(FullName(types_.back()));
      std::replace(dotted.begin(), dotted.end(), '+', '.');
      const std::string_view name = dotted_names_.emplace(dotted, types_.back()).first->first;
      for (size_t end = 0; (end = name.find_first_of(".`", end + 1)) != std::string_view::npos;) {
        prefixes_.insert(name.substr(0, end));
      }
    }
  }
  if (assemblies_.empty()) {
    throw std::runtime_error(directory.string() + ": holds no plan; `zmeta build` makes them");
  }
}

std::optional<Definition> TypeIndex::Find(const Plan& plan, std::string_view full_name) {
  const uint32_t index = plan.FindType(full_name);
  if (index == kAbsent) return std::nullopt;
  return folder_.Resolve(plan, plan.type(index).self());
}

std::optional<Definition> TypeIndex::FindAnywhere(std::string_view full_name) const {
  std::string dotted(full_name);
  std::replace(dotted.begin(), dotted.end(), '+', '.');
  return FindDotted(dotted);
}

std::optional<Definition> TypeIndex::FindDotted(std::string_view name) const {
  const auto found = dotted_names_.find(name);
  return found == dotted_names_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string_view> TypeIndex::NamesUnder(const std::string& prefix) const {
  const std::string start = prefix.empty() ? "" : prefix + '.';
  std::vector<std::string_view> names;
  for (auto entry = dotted_names_.lower_bound(start);
       entry != dotted_names_.end() && entry->first.starts_with(start); ++entry) {
    std::string_view name = std::string_view(entry->first).substr(start.size());
    name = name.substr(0, name.find_first_of(".`"));
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return names;
}

const std::vector<Definition>& TypeIndex::TypesWith(Scope scope, std::string_view name) {
  const auto [entry, is_new] = types_with_.try_emplace({scope, std::string(name)});
  if (is_new) {
    for (const Definition& type : types_) {
      if (type.plan->FindGroup(*type.type, scope, name) != nullptr) entry->second.push_back(type);
    }
  }
  return entry->second;
}

}  // namespace zmeta::check
