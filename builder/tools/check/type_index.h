// Searches over all the plans of a folder.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/plan_folder.h"

namespace zmeta::check {

using tools::Definition;

// Throws as PlanFolder does.
class TypeIndex {
 public:
  // Fails if the folder holds no plan.
  explicit TypeIndex(const std::filesystem::path& directory);

  tools::PlanFolder& folder() { return folder_; }
  const std::map<std::string_view, const Plan*>& assemblies() const { return assemblies_; }
  // Every type that a script can name.
  const std::vector<Definition>& types() const { return types_; }

  // Follows a forwarder.
  std::optional<Definition> Find(const Plan& plan, std::string_view full_name);
  std::optional<Definition> FindAnywhere(std::string_view full_name) const;

  // As xLua spells names: with a dot before a nested type.
  std::optional<Definition> FindDotted(std::string_view name) const;
  // Whether a dotted name is a namespace, the start of one, or a generic type without its arity.
  bool IsPrefix(std::string_view name) const { return prefixes_.contains(name); }
  // The names that may follow a prefix and a dot. The empty prefix is the root.
  std::vector<std::string_view> NamesUnder(const std::string& prefix) const;

  // The types in which a name means something.
  const std::vector<Definition>& TypesWith(Scope scope, std::string_view name);

 private:
  tools::PlanFolder folder_;
  std::map<std::string_view, const Plan*> assemblies_;
  std::vector<Definition> types_;
  std::map<std::string, Definition, std::less<>> dotted_names_;
  std::set<std::string_view> prefixes_;
  std::map<std::pair<Scope, std::string>, std::vector<Definition>> types_with_;
};

inline std::string_view FullName(const Definition& definition) {
  return definition.plan->string(definition.type->full_name());
}

}  // namespace zmeta::check
